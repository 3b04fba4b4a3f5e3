/* The bitmap as 8 x 8 tiles of one word each, and the order in which their pixels are numbered. */
#pragma once

#include "kernels/graph/graph.h"

/* Bit 8y + x is pixel (x, y) of the tile. */
#define TILE_FIRST_COLUMN UINT64_C(0x0101010101010101)
#define TILE_LAST_COLUMN UINT64_C(0x8080808080808080)

/* Node ids rise with this. Its lowest six bits are the pixel's bit in its tile. */
static inline uint64_t tile_order(Point point) {
    uint64_t column = (uint64_t)(point.y / STRIPE_ROWS) << 24 | point.x / TILE_SIDE;
    return (column * STRIPE_ROWS + point.y % STRIPE_ROWS) * TILE_SIDE + point.x % TILE_SIDE;
}

/* Which of 64 pixels are open, and which of them open each way. */
typedef struct {
    uint64_t open, up, down, left, right;
} Neighbourhood;

static inline uint64_t straight_pixels(Neighbourhood n) {
    return (n.up & n.down & ~n.left & ~n.right) | (n.left & n.right & ~n.up & ~n.down);
}

static inline uint64_t bend_pixels(Neighbourhood n) {
    return n.open & (n.up ^ n.down) & (n.left ^ n.right);
}

static inline uint64_t node_pixels(Neighbourhood n, GraphLevel level) {
    return n.open & ~straight_pixels(n) & ~(level == LEVEL_JUNCTION ? bend_pixels(n) : 0);
}

/* The 64 pixels of one word of a row. The guards make every read safe. */
static inline Neighbourhood row_neighbourhood(const uint64_t *word, size_t stride) {
    return (Neighbourhood){*word, *(word - stride), word[stride], *word << 1 | word[-1] >> 63,
                           *word >> 1 | word[1] << 63};
}

/* `tile` is in an array of tiles with `pitch` to a row and a frame around it. */
static inline Neighbourhood tile_neighbourhood(const uint64_t *tile, size_t pitch) {
    uint64_t open = *tile;
    return (Neighbourhood){
        .open = open,
        .up = open & (open << 8 | *(tile - pitch) >> 56),
        .down = open & (open >> 8 | tile[pitch] << 56),
        .left = open & ((open << 1 & ~TILE_FIRST_COLUMN) | (tile[-1] >> 7 & TILE_FIRST_COLUMN)),
        .right = open & ((open >> 1 & ~TILE_LAST_COLUMN) | (tile[1] << 7 & TILE_LAST_COLUMN))};
}

/* Cuts the eight rows from `top` into tiles. Rows outside the grid are wall. */
static inline void cut_tiles(const Grid *grid, int64_t top, uint64_t *restrict tiles) {
    const uint8_t *rows[TILE_SIDE];
    for (int64_t i = 0; i < TILE_SIDE; i++)
        rows[i] =
            (const uint8_t *)grid_row(grid, top + i >= 0 && top + i < grid->height ? top + i : -1);
    uint8_t *bytes = (uint8_t *)tiles;
    for (size_t x = 0, count = divide_up(grid->width, TILE_SIDE); x < count; x++)
        for (size_t i = 0; i < TILE_SIDE; i++)
            bytes[TILE_SIDE * x + i] = rows[i][x];
}
