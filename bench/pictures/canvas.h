/* A maze with shading and a path laid over it, written as a PNG. */
#pragma once

#include "api/load.h"
#include "kernels/graph/route.h"

/* Indices into the palette. Each ramp has RAMP_LENGTH colours. */
enum {
    INK_NONE,
    INK_OPEN,
    INK_OUTSIDE,
    INK_OPENING,
    RAMP_LENGTH = 84,
    INK_FORWARD = 4,
    INK_BACKWARD = INK_FORWARD + RAMP_LENGTH,
    INK_PATH = INK_BACKWARD + RAMP_LENGTH
};

typedef struct {
    const Grid *grid;       /* what is drawn as wall */
    const Grid *open;       /* where a path may be drawn */
    uint32_t width, height; /* of the picture to be written */
    uint8_t *original; /* RGB at the maze's size, or NULL to draw the walls as they were read */
    uint8_t *shades;   /* an ink for each pixel of the maze, or NULL */
    uint8_t *marks;    /* an ink for each pixel of the picture; `shades` itself at the same size */
} Canvas;

/* `fit` is the longer side, or 0 for the maze's own size. The caller frees it, even on failure. */
bool canvas_create(Canvas *canvas, const LoadedMaze *loaded, uint64_t fit, bool is_shaded,
                   bool shows_original);
void canvas_free(Canvas *canvas);

/* From blue to red, thick enough to be seen. */
void canvas_draw_route(Canvas *canvas, const Route *route);
void canvas_draw_openings(Canvas *canvas, const Points *openings);
bool canvas_save(const Canvas *canvas, const char *path, int threads);
