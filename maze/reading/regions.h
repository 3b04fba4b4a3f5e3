/* Connected regions of a bitmap, and growing them. */
#pragma once

#include "core/memory.h"
#include "maze/grid.h"

/* From (left, top) up to, but without, (right, bottom). */
typedef struct {
    uint32_t left, top, right, bottom;
} Box;

typedef struct {
    uint32_t y, begin, end;
    size_t region;
} Run;

typedef struct {
    Box box;
    uint64_t area;
    bool is_kept;
} Region;

typedef struct {
    LIST(Run) runs;
    LIST(Region) regions; /* in the order of their first pixels */
} Regions;

/* Writes the first x of each run of open pixels, or of wall, and the x after its last. `bounds`
 * needs room for the width plus 1. Returns how many it wrote. */
size_t grid_list_runs(const Grid *grid, uint32_t y, bool open, uint32_t *bounds);

/* The 64 pixels from x on. Those outside the grid are wall. */
uint64_t grid_bits_from(const Grid *grid, uint32_t y, int64_t x);

/* The regions of open pixels, or of wall. With `by_corners`, diagonal neighbours are connected. */
Regions regions_find(const Grid *grid, bool open, bool by_corners);
void regions_free(Regions *regions);

/* Whether two open pixels are in one region. */
bool grid_joins(const Grid *grid, Point a, Point b);

/* Sets the pixels of every region that is not kept. */
void regions_fill_dropped(const Regions *regions, Grid *grid, bool open);

Box box_union(Box a, Box b);

static inline uint32_t box_width(Box box) {
    return box.right - box.left;
}

static inline uint32_t box_height(Box box) {
    return box.bottom - box.top;
}

static inline uint64_t box_area(Box box) {
    return (uint64_t)box_width(box) * box_height(box);
}

/* The bounds of the open pixels or of the wall; the whole grid if there is none. */
Box grid_bounds(const Grid *grid, bool open);
Box grid_bounds_in_rows(const Grid *grid, bool open, uint32_t top, uint32_t bottom);

void grid_fill_outside(Grid *grid, Box box, bool open);

/* Opens every pixel that is within `reach` of an open one, across, down or both. */
void grid_spread_open(Grid *grid, uint32_t reach);
