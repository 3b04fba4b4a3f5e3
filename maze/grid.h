/* A maze as one bit a pixel: 1 is open, 0 is wall. Valid C23 and C++23.
 *
 * Guard rows above and below, and at least one guard bit after each row, are always wall. So all
 * eight neighbours of any pixel can be read without a bounds check.
 */
#pragma once

#include "core/base.h"

enum { GRID_LONGEST_SIDE = 100000000, GRID_GUARD_ROWS = 2 };

typedef struct {
    uint32_t x, y;
} Point;

/* Each is followed or preceded by its opposite. The first four are the straight ones. */
typedef enum {
    HEADING_UP,
    HEADING_DOWN,
    HEADING_LEFT,
    HEADING_RIGHT,
    HEADING_UP_LEFT,
    HEADING_DOWN_RIGHT,
    HEADING_UP_RIGHT,
    HEADING_DOWN_LEFT
} Heading;

static const int8_t HEADING_DX[8] = {0, 0, -1, 1, -1, 1, 1, -1};
static const int8_t HEADING_DY[8] = {-1, 1, 0, 0, -1, 1, -1, 1};

typedef struct {
    uint32_t width, height;
    size_t stride;   /* words a row */
    uint64_t *words; /* owned; the lowest bit is the leftmost pixel */
} Grid;

/* All wall. Fails when a side is past the limit or the memory is not there. */
bool grid_create(Grid *grid, uint64_t width, uint64_t height);
bool grid_copy(Grid *copy, const Grid *grid);
void grid_free(Grid *grid);

/* Call after writing whole words or bytes to a row. */
void grid_clear_guard_bits(Grid *grid, uint32_t y);
void grid_invert(Grid *grid);

/* Sets the pixels from x = `begin` up to, but without, `end`. */
void grid_fill_run(Grid *grid, uint32_t y, uint32_t begin, uint32_t end, bool open);

/* The first x at or after `from` whose pixel is as asked, or else the width. */
uint32_t grid_find_in_row(const Grid *grid, uint32_t y, uint32_t from, bool open);

uint64_t grid_count_open(const Grid *grid);
bool grid_has_open_square(const Grid *grid); /* of 2 x 2 pixels */
uint64_t grid_checksum(const Grid *grid);

/* Image files put the leftmost pixel in the highest bit. Mirrors each byte, then XORs `flip`. */
void grid_mirror_bytes(uint8_t *to, const uint8_t *from, size_t count, uint8_t flip);

static inline uint64_t *grid_row(const Grid *grid, int64_t y) {
    return grid->words + (size_t)(y + GRID_GUARD_ROWS) * grid->stride;
}

static inline uint64_t grid_area(const Grid *grid) {
    return (uint64_t)grid->width * grid->height;
}

/* A pixel's index is the number of its bit in `words`. */
static inline uint64_t grid_index(const Grid *grid, Point point) {
    return (uint64_t)(point.y + GRID_GUARD_ROWS) * grid->stride * 64 + point.x;
}

static inline uint64_t grid_index_count(const Grid *grid) {
    return (uint64_t)(grid->height + 2 * GRID_GUARD_ROWS) * grid->stride * 64;
}

static inline Point grid_point(const Grid *grid, uint64_t index) {
    uint64_t pitch = grid->stride * 64;
    Point point = {(uint32_t)(index % pitch), (uint32_t)(index / pitch - GRID_GUARD_ROWS)};
    return point;
}

/* What a step adds to an index. */
static inline int64_t grid_step(const Grid *grid, unsigned heading) {
    return HEADING_DY[heading] * (int64_t)grid->stride * 64 + HEADING_DX[heading];
}

/* False for any point outside the grid. */
static inline bool grid_is_open(const Grid *grid, Point point) {
    return point.x < grid->width && point.y < grid->height &&
           bitmap_test(grid->words, grid_index(grid, point));
}

/* Bit h is set when the neighbour at straight heading h is open. */
static inline unsigned grid_exits(const Grid *grid, uint64_t index) {
    const uint64_t *word = grid->words + index / 64;
    uint16_t beside;
    __builtin_memcpy(&beside, (const uint8_t *)grid->words + (index - 1) / 8, sizeof beside);
    const unsigned three = (unsigned)beside >> (index - 1) % 8;
    return (unsigned)(*(word - grid->stride) >> index % 64 & 1) << HEADING_UP |
           (unsigned)(word[grid->stride] >> index % 64 & 1) << HEADING_DOWN |
           (three & 1) << HEADING_LEFT | (three >> 2 & 1) << HEADING_RIGHT;
}

static inline Point point_step(Point point, unsigned heading) {
    Point next = {point.x + HEADING_DX[heading], point.y + HEADING_DY[heading]};
    return next;
}

static inline bool point_equals(Point a, Point b) {
    return (a.x == b.x) & (a.y == b.y);
}

static inline uint64_t point_distance_squared(Point a, Point b) {
    const uint64_t dx = gap_between(a.x, b.x), dy = gap_between(a.y, b.y);
    return dx * dx + dy * dy;
}

/* Hands a writer the rows of a grid, each once and in order, so that they need not all exist. */
typedef struct {
    uint32_t width, height;
    const uint64_t *(*row)(void *source, uint32_t y);
    void *source;
    int threads; /* that the writer may use */
} GridRows;

GridRows grid_rows(const Grid *grid);
