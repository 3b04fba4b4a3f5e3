/* A maze as one byte for each cell.
 *
 * In a maze of thin walls, every second pixel of every second row is a post, which is always wall.
 * Cells lie diagonally between the posts, and every other pixel is a wall or a door between two
 * cells. In any other maze, each pixel is a cell.
 */
#pragma once

#include "maze/grid.h"

/* Cells are numbered down the columns of strips that are eight cells high, so that a cache line
 * holds a square of them. */
enum { STRIP_HEIGHT = 8 };

typedef struct {
    Point origin;   /* the first cell's pixel */
    uint32_t pitch; /* pixels from cell to cell: 2 where there are posts, or else 1 */
    uint32_t across, strips;
} CellLayout;

/* Fails if the maze has 2^30 cells or more. */
bool cell_layout_find(const Grid *grid, CellLayout *layout);

/* Bit h of a cell is set when a door at heading h leads to an open cell. The caller frees them. */
uint8_t *cells_create(const Grid *grid, CellLayout layout, int threads);

static inline uint64_t cell_count(CellLayout layout) {
    return (uint64_t)layout.across * layout.strips * STRIP_HEIGHT;
}

static inline bool is_cell(CellLayout layout, Point at) {
    return ((at.x ^ layout.origin.x) | (at.y ^ layout.origin.y)) % layout.pitch == 0;
}

static inline uint32_t cell_at(CellLayout layout, Point at) {
    const uint32_t y = at.y / layout.pitch;
    return (y / STRIP_HEIGHT * layout.across + at.x / layout.pitch) * STRIP_HEIGHT +
           y % STRIP_HEIGHT;
}

static inline Point cell_point(CellLayout layout, uint32_t cell) {
    const uint32_t column = cell / STRIP_HEIGHT,
                   y = column / layout.across * STRIP_HEIGHT + cell % STRIP_HEIGHT;
    return (Point){layout.pitch * (column % layout.across) + layout.origin.x,
                   layout.pitch * y + layout.origin.y};
}

/* What a step adds to the number of a cell in this row of its strip, modulo 2^32. */
static inline uint32_t cell_step(CellLayout layout, unsigned row, unsigned heading) {
    const int y = (int)row + HEADING_DY[heading];
    return ((y >> 3) * (int)layout.across + HEADING_DX[heading]) * STRIP_HEIGHT + (y & 7) - row;
}
