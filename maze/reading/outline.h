/* Whether a picture shows a maze with an outer wall, where that runs, and where it is open. */
#pragma once

#include "maze/reading/rim.h"

typedef enum {
    OUTER_WALL_NONE,     /* a field of obstacles, or a maze that runs off the page */
    OUTER_WALL_DOUBTFUL, /* what it encloses may as well be a hollow obstacle */
    OUTER_WALL_CLEAR
} OuterWall;

typedef struct {
    OuterWall wall;
    Grid inside;       /* owned; the picture with its outside walled off. No words if it has none */
    Openings openings; /* owned */
    uint32_t corridor; /* a typical width, where there is an inside */
    bool is_irregular; /* no rectangle, and so more easily imagined */
    bool looks_inverted;
} Outline;

/* Fails only for lack of memory. Free the outline even then. */
bool outline_find(const Grid *grid, Outline *outline);
void outline_free(Outline *outline);
