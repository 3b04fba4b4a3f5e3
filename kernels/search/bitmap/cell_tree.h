/* The tree that one side of a search grows over cells: its roots, and the way back to them. */
#pragma once

#include "kernels/search/bitmap/cells.h"

typedef struct {
    Point at;
    Entry entry;
    unsigned doors; /* but for any that is the source */
} Root;

/* The source's cell, or the open cells beside it if it is a door. */
typedef struct {
    Point source;
    bool is_door;
    Root at[2];
    unsigned count;
} Roots;

static inline Roots roots_of(const Cells *cells, Point source) {
    Roots roots = {source, .is_door = !is_cell(cells->layout, source)};
    for (unsigned heading = 0; heading < (roots.is_door ? 4 : 1); heading++) {
        const Point at = roots.is_door ? point_step(source, heading) : source;
        if (!grid_is_open(cells->grid, at))
            continue;
        const uint32_t cell = cell_at(cells->layout, at);
        const Entry entry = 4 * cell + heading;
        assert(roots.count < COUNT_OF(roots.at)); /* a door's other two sides are posts */
        roots.at[roots.count++] =
            (Root){at, entry, cells->doors[cell] & (roots.is_door ? doors_ahead(entry) : DOORS)};
    }
    return roots;
}

/* The heading by which a side's tree enters one of its cells. */
typedef unsigned (*EnteredBy)(const void *side, uint32_t cell);

/* As `Descend` in turns.h. */
ALWAYS_INLINE uint64_t *descend_cells(const Cells *cells, EnteredBy entered_by, const void *side,
                                      Point from, Point source, uint64_t *turns) {
    const uint64_t first = grid_index(cells->grid, from), last = grid_index(cells->grid, source);
    uint32_t cell = cell_at(cells->layout, from);
    unsigned heading = 0;
    for (uint64_t pixel = first; pixel != last;) {
        const unsigned back = entered_by(side, cell) ^ 1;
        const uint64_t step = grid_step(cells->grid, back);
        *turns = pixel;
        turns += (back != heading) & (pixel != first);
        heading = back;
        pixel = pixel + step == last ? last : pixel + cells->layout.pitch * step;
        cell = cell_behind(cells, cell, back);
    }
    if (first != last)
        *turns++ = last;
    return turns;
}

typedef struct {
    uint64_t first, end;
} CellRange;

/* Holds every cell of a tree that is so many cells deep. */
static inline CellRange cells_within(CellLayout layout, Point source, uint64_t depth) {
    const uint64_t strip_cells = (uint64_t)layout.across * STRIP_HEIGHT,
                   middle = source.y / layout.pitch / STRIP_HEIGHT,
                   reach = depth / STRIP_HEIGHT + 2;
    return (CellRange){(middle - lesser_of(middle, reach)) * strip_cells,
                       lesser_of(middle + reach + 1, layout.strips) * strip_cells};
}
