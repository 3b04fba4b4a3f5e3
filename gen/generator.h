/* What a maze algorithm provides: a spanning tree of the cells, as the passages between them. */
#pragma once

#include "maze/grid.h"

/* One bit a cell in each of two planes. A streamed maze holds only its latest rows, as a ring. */
typedef struct {
    uint32_t columns, rows;
    uint32_t rows_held;
    size_t stride;   /* words a row */
    uint64_t *words; /* zeroed */
} Passages;

/* Bit x is set when cell (x, y) opens to its right. */
static inline uint64_t *passages_right(const Passages *passages, uint32_t y) {
    return passages->words + (size_t)(y % passages->rows_held) * 2 * passages->stride;
}

/* Bit x is set when cell (x, y) opens downwards. */
static inline uint64_t *passages_down(const Passages *passages, uint32_t y) {
    return passages_right(passages, y) + passages->stride;
}

/* Sets bit x of `bits` where a[x] is `a_value` or b[x] is `b_value`, for x below `count`. */
void passages_pack(uint64_t *bits, uint32_t count, const uint8_t *a, uint8_t a_value,
                   const uint8_t *b, uint8_t b_value);

typedef struct {
    const char *name, *summary;
    double bytes_per_cell; /* of working memory */

    /* Either this, which carves the whole maze, */
    void (*carve)(Passages *passages, uint64_t seed, int threads);

    /* or these, which carve rows in order. The state is one block, to be freed. */
    void *(*start)(uint32_t columns, uint64_t seed);
    void (*carve_row)(void *state, Passages *passages, uint32_t y);
} Generator;

extern const Generator *const generators[]; /* ends with NULL */
