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

/* What cell-near-far takes: a cell's doors, and a label for each side. */
enum { WEIGHTED_CELL_BYTES = 9 };

/* Fails too if there is no memory for so many bytes a cell. */
bool cells_fit(const Grid *grid, size_t bytes_each);

/* Four times a cell's number, plus the heading by which it is entered. */
typedef uint32_t Entry;
typedef Entry FourEntries __attribute__((vector_size(16), aligned(4)));

/* Bit h of a cell's byte is set when a door at heading h leads to an open cell. */
enum { DOORS = 15 };

typedef struct {
    const Grid *grid;
    CellLayout layout;
    uint8_t *doors; /* the caller frees them, and may use each byte's other bits */
    FourEntries steps[STRIP_HEIGHT][DOORS + 1]; /* what each of a cell's doors adds to its entry */
} Cells;

void cells_create(Cells *cells, const Grid *grid, int threads);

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

/* All but the door that it came in by. */
static inline unsigned doors_ahead(Entry entry) {
    return DOORS & ~(1U << (entry % 4 ^ 1));
}

/* The first of them are the entries behind these doors of an entry's cell. */
static inline FourEntries cells_onward(const Cells *cells, Entry entry, unsigned doors) {
    return cells->steps[entry / 4 % STRIP_HEIGHT][doors] + (entry & ~3U);
}

static inline uint32_t cell_behind(const Cells *cells, uint32_t cell, unsigned door) {
    return (4 * cell + cells->steps[cell % STRIP_HEIGHT][1 << door][0]) / 4;
}

static inline uint32_t cell_before(const Cells *cells, Entry entry) {
    return cell_behind(cells, entry / 4, entry % 4 ^ 1);
}
