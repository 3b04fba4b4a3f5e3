/* The recursive backtracker: a random depth-first search, which gives long winding corridors.
 *
 * Every choice depends on all before it, so the walk is serial. Each cell keeps the heading back
 * to its parent, but a retreat reads those from a stack, so that no step waits for a cell's load.
 */
#include <string.h>

#include "core/memory.h"
#include "core/parallel.h"
#include "core/random.h"
#include "gen/generator.h"

/* A cell is 0 until it is visited. Then its lowest bit is set, with a heading above it. */
enum { VISITED = 1, NO_PARENT = 0xff };

static uint8_t cell_with_parent(unsigned heading) {
    return (uint8_t)(heading << 1 | VISITED);
}

typedef struct {
    Passages *passages;
    uint8_t *first; /* cell (0, 0), inside a frame of visited cells */
    ptrdiff_t pitch;
} Cells;

/* 12 is a multiple of 1, 2, 3 and 4, so one roll picks evenly among any number of free ways. */
enum { ROLLS = 12 };

typedef struct {
    int32_t step[ROLLS][16]; /* by roll and set of visited neighbours */
    uint8_t arrival[ROLLS][16];
} Choices;

static Choices tabulate_choices(const ptrdiff_t steps[4]) {
    Choices choices = {};
    for (unsigned visited = 0; visited < 15; visited++) {
        unsigned ways[4], count = 0;
        for (unsigned heading = 0; heading < 4; heading++)
            if (!(visited >> heading & 1))
                ways[count++] = heading;
        for (unsigned roll = 0; roll < ROLLS; roll++) {
            choices.step[roll][visited] = (int32_t)steps[ways[roll % count]];
            choices.arrival[roll][visited] = cell_with_parent(ways[roll % count] ^ 1);
        }
    }
    return choices;
}

static unsigned visited_neighbours(const uint8_t *cell, ptrdiff_t pitch) {
    return ((cell[-pitch] & VISITED) + 2 * (cell[pitch] & VISITED)) +
           4 * ((cell[-1] & VISITED) + 2 * (cell[1] & VISITED));
}

static void walk(const Cells *cells, uint64_t random) {
    const ptrdiff_t pitch = cells->pitch, steps[4] = {-pitch, pitch, -1, 1};
    const Choices choices = tabulate_choices(steps);
    uint8_t *cell = cells->first + random_below(&random, cells->passages->rows) * pitch;
    cell += random_below(&random, cells->passages->columns);
    *cell = NO_PARENT;
    LIST(uint8_t) trail = {};
    for (uint64_t left = (uint64_t)cells->passages->columns * cells->passages->rows - 1, stretch;
         left > 0; left -= stretch) {
        stretch = lesser_of(left, 1 << 16);
        LIST_RESERVE(trail, stretch);
        uint8_t *top = trail.at + trail.count;
        for (uint64_t i = 0; i < stretch; i++) {
            const uint64_t roll = random_below(&random, ROLLS);
            unsigned visited;
            while ((visited = visited_neighbours(cell, pitch)) == 15)
                cell += steps[*--top >> 1];
            cell += choices.step[roll][visited];
            *cell = *top++ = choices.arrival[roll][visited];
        }
        trail.count = top - trail.at;
    }
    free(trail.at);
}

/* On every thread, or the walk would wait for the system to find each page. */
static void clear_row(void *context, size_t y) {
    const Cells *cells = context;
    uint8_t *row = cells->first + y * cells->pitch;
    memset(row, 0, cells->passages->columns);
    row[cells->passages->columns] = NO_PARENT;
}

static void pack_row(void *context, size_t y) {
    const Cells *cells = context;
    const Passages *passages = cells->passages;
    const uint8_t *row = cells->first + y * cells->pitch;
    passages_pack(passages_right(passages, y), passages->columns, row,
                  cell_with_parent(HEADING_RIGHT), row + 1, cell_with_parent(HEADING_LEFT));
    passages_pack(passages_down(passages, y), passages->columns, row,
                  cell_with_parent(HEADING_DOWN), row + cells->pitch, cell_with_parent(HEADING_UP));
}

static void carve(Passages *passages, uint64_t seed, int threads) {
    ptrdiff_t pitch = (ptrdiff_t)passages->columns + 1;
    uint8_t *block = ALLOCATE(uint8_t, ((size_t)passages->rows + 2) * pitch);
    Cells cells = {passages, block + pitch, pitch};
    memset(block, NO_PARENT, pitch);
    memset(cells.first + passages->rows * pitch, NO_PARENT, pitch);
    parallel_parts(threads, passages->rows, clear_row, &cells);
    walk(&cells, seed);
    parallel_parts(threads, passages->rows, pack_row, &cells);
    free(block);
}

const Generator backtracker_generator = {
    .name = "backtracker",
    .summary = "random depth-first search: long corridors, few dead ends",
    .bytes_per_cell = 1,
    .carve = carve,
};
