#include "kernels/search/bitmap/wave.h"

#include <string.h>

#include "kernels/search/bitmap/rounds.h"
#include "kernels/search/bitmap/transpose.h"

enum { TILES_IN_A_BLOCK = 64, BLOCK_SIDE = 64, MOST_BLOCKS_IN_A_SLAB = 2048 };

static const uint64_t LEFT_COLUMN = 0x0101010101010101, RIGHT_COLUMN = LEFT_COLUMN << 7,
                      EVEN_SQUARES = 0xaa55aa55aa55aa55;

/* A rim of blocks lies round the bitmap, so that every tile has four neighbours. */
static uint64_t place_of(const Wave *wave, Point at) {
    const uint64_t block = (at.y / BLOCK_SIDE + 1) * wave->blocks_across + at.x / BLOCK_SIDE + 1;
    return block * TILES_IN_A_BLOCK + at.y / 8 % 8 * 8 + at.x / 8 % 8;
}

static uint64_t bit_of(Point at) {
    return UINT64_C(1) << (at.y % 8 * 8 + at.x % 8);
}

static Point point_of(const Wave *wave, uint64_t place, unsigned bit) {
    const uint64_t block = place / TILES_IN_A_BLOCK;
    return (Point){(block % wave->blocks_across - 1) * BLOCK_SIDE + place % 8 * 8 + bit % 8,
                   (block / wave->blocks_across - 1) * BLOCK_SIDE + place / 8 % 8 * 8 + bit / 8};
}

/* A slab is as large as a huge page, and is kept for the next query. */
static Tile *take_block(Wave *wave, uint64_t block) {
    const size_t number = wave->loaded.count, in_a_slab = wave->blocks_in_a_slab;
    LIST_APPEND(wave->loaded, block);
    if (number / in_a_slab == wave->slabs.count)
        LIST_APPEND(wave->slabs, ALLOCATE(Tile, in_a_slab * TILES_IN_A_BLOCK));
    return wave->slabs.at[number / in_a_slab] + number % in_a_slab * TILES_IN_A_BLOCK;
}

__attribute__((noinline)) static Tile *load_block(Wave *wave, uint64_t block) {
    const Grid grid = wave->setup.graph->grid;
    const Point corner = point_of(wave, block * TILES_IN_A_BLOCK, 0);
    const uint64_t height = corner.x < grid.width ? grid.height : 0;
    Tile *tiles = wave->blocks[block] = take_block(wave, block);
    for (size_t row = 0; row < 8; row++) {
        uint64_t words[8];
        for (uint64_t i = 0, y = corner.y + 8 * row; i < 8; i++, y++)
            words[i] = y < height ? grid_row(&grid, (int64_t)y)[corner.x / 64] : 0;
        transpose_bytes(words);
        for (size_t i = 0; i < 8; i++)
            tiles[8 * row + i] = (Tile){.open = words[i]};
    }
    return tiles;
}

static inline Tile *tile_at(Wave *wave, uint64_t place) {
    Tile *block = wave->blocks[place / TILES_IN_A_BLOCK];
    if (UNLIKELY(!block))
        block = load_block(wave, place / TILES_IN_A_BLOCK);
    return &block[place % TILES_IN_A_BLOCK];
}

/* Of pixels that are open on the bitmap. */
static uint64_t reached_among(const Wave *wave, uint64_t place, uint64_t pixels) {
    const Tile *block = wave->blocks[place / TILES_IN_A_BLOCK];
    return block ? pixels & ~block[place % TILES_IN_A_BLOCK].open : 0;
}

Wave *wave_create(const SearchSetup *setup, Direction side) {
    const Grid *grid = &setup->graph->grid;
    const int64_t across = (int64_t)divide_up(grid->width, BLOCK_SIDE) + 2;
    const size_t blocks = across * (divide_up(grid->height, BLOCK_SIDE) + 2);
    Wave *wave = memory_aligned(sizeof *wave);
    *wave = (Wave){.setup = *setup,
                   .side = side,
                   .blocks_across = across,
                   .blocks_in_a_slab = lesser_of(blocks, MOST_BLOCKS_IN_A_SLAB),
                   .blocks = ALLOCATE_ZEROED(Tile *, blocks)};
    for (int tile = 0; tile < TILES_IN_A_BLOCK; tile++)
        for (unsigned heading = 0; heading < 4; heading++) {
            const int x = tile % 8 + HEADING_DX[heading], y = tile / 8 + HEADING_DY[heading];
            wave->to_neighbour[tile][heading] =
                ((y >> 3) * across + (x >> 3)) * TILES_IN_A_BLOCK + ((y & 7) * 8 + (x & 7) - tile);
        }
    return wave;
}

void wave_destroy(Wave *wave) {
    for (size_t i = 0; i < wave->slabs.count; i++)
        free(wave->slabs.at[i]);
    free(wave->slabs.at);
    free(wave->loaded.at);
    free(wave->steps.at);
    free(wave->blocks);
    free(wave);
}

void wave_restart(Wave *wave, Point source) {
    while (wave->loaded.count > 0)
        wave->blocks[wave->loaded.at[--wave->loaded.count]] = nullptr;
    wave->source = source;
    wave->steps.count = wave->taken = wave->last_level = 0;
    wave->depth = wave->settled = wave->steps_so_far = 0;
    tile_at(wave, place_of(wave, source))->mark = bit_of(source);
    LIST_APPEND(wave->steps, (TileStep){.place = place_of(wave, source)});
}

/* Queues whichever of the pixels are still open, and the tile too if it has none of their level
 * yet. Which that is cannot be predicted, so the step is written either way. */
ALWAYS_INLINE TileStep *spread(Tile *tile, uint64_t place, uint64_t pixels, uint64_t colour,
                               TileStep *tail) {
    const uint64_t queued = tile->open & tile->mark & colour, fresh = tile->open & pixels;
    tile->mark |= fresh;
    tail->place = place;
    return tail + (queued < (fresh != 0));
}

static void take_level(Wave *wave) {
    const size_t end = wave->steps.count;
    LIST_RESERVE(wave->steps, 5 * (end - wave->taken));
    const uint64_t next_colour = (wave->source.x ^ wave->source.y ^ wave->depth) % 2
                                     ? EVEN_SQUARES
                                     : ~EVEN_SQUARES,
                   clears_mark = wave->depth & 2 ? 0 : UINT64_MAX;
    TileStep *const stop = wave->steps.at + end, *tail = stop;
    Tile *const *const blocks = wave->blocks;
    uint64_t settled = 0;
    for (TileStep *step = wave->steps.at + wave->taken; step < stop; step++) {
        const uint64_t place = step->place;
        Tile *tile = &blocks[place / TILES_IN_A_BLOCK][place % TILES_IN_A_BLOCK];
        const uint64_t front = step->pixels = tile->open & tile->mark & ~next_colour;
        tile->open ^= front;
        tile->mark ^= front & clears_mark;
        settled += __builtin_popcountll(front);
        const uint64_t within = front << 8 | front >> 8 | (front & ~RIGHT_COLUMN) << 1 |
                                (front & ~LEFT_COLUMN) >> 1,
                       beyond[4] = {[HEADING_UP] = front << 56,
                                    [HEADING_DOWN] = front >> 56,
                                    [HEADING_LEFT] = (front & LEFT_COLUMN) << 7,
                                    [HEADING_RIGHT] = (front & RIGHT_COLUMN) >> 7};
        tail = spread(tile, place, within, next_colour, tail);
#pragma GCC unroll 4
        for (unsigned heading = 0; heading < 4; heading++) {
            const uint64_t next = place + wave->to_neighbour[place % TILES_IN_A_BLOCK][heading];
            tail = spread(tile_at(wave, next), next, beyond[heading], next_colour, tail);
        }
    }
    wave->settled += settled;
    wave->last_level = wave->taken;
    wave->taken = end;
    wave->steps.count = tail - wave->steps.at;
}

static void observe_level(const Wave *wave) {
    for (size_t i = wave->last_level; i < wave->taken; i++)
        for (uint64_t left = wave->steps.at[i].pixels; left; left &= left - 1)
            observe_pixel(&wave->setup, wave->side,
                          point_of(wave, wave->steps.at[i].place, __builtin_ctzll(left)),
                          wave->depth);
}

void wave_advance(Wave *wave, size_t quota) {
    wave->steps.count -= wave->taken;
    memmove(wave->steps.at, wave->steps.at + wave->taken, wave->steps.count * sizeof(TileStep));
    wave->taken = wave->last_level = 0;
    for (; wave->taken < lesser_of(quota, wave->steps.count); wave->depth++) {
        take_level(wave);
        if (is_watched(&wave->setup))
            observe_level(wave);
    }
    wave->steps_so_far += wave->taken;
}

void wave_toggle_round(Wave *wave) {
    for (size_t i = 0; i < wave->taken; i++)
        tile_at(wave, wave->steps.at[i].place)->open ^= wave->steps.at[i].pixels;
}

bool wave_has_reached(const Wave *wave, Point at) {
    return grid_is_open(&wave->setup.graph->grid, at) &&
           reached_among(wave, place_of(wave, at), bit_of(at));
}

bool wave_find_contact(const Wave *wave, size_t first, const Wave *other, Point *contact) {
    for (const TileStep *step = wave->steps.at + first; step < wave->steps.at + wave->taken;
         step++) {
        const uint64_t shared = reached_among(other, step->place, step->pixels);
        if (shared) {
            *contact = point_of(wave, step->place, __builtin_ctzll(shared));
            return true;
        }
    }
    return false;
}

static unsigned depth_modulo_4(const Wave *wave, Point at) {
    const uint64_t place = place_of(wave, at);
    const Tile *tile = &wave->blocks[place / TILES_IN_A_BLOCK][place % TILES_IN_A_BLOCK];
    return (tile->mark & bit_of(at) ? 2 : 0) + (at.x ^ at.y ^ wave->source.x ^ wave->source.y) % 2;
}

static bool has_depth(const Wave *wave, Point at, unsigned depth) {
    return wave_has_reached(wave, at) && depth_modulo_4(wave, at) == depth % 4;
}

/* It goes straight on wherever it can, so that there are few turns. */
uint64_t *wave_descend(const void *context, Point from, uint64_t *turns) {
    const Wave *wave = context;
    unsigned depth = depth_modulo_4(wave, from);
    for (Point at = from; !point_equals(at, wave->source);) {
        unsigned heading = 0;
        while (!has_depth(wave, point_step(at, heading), depth - 1))
            heading++;
        for (; has_depth(wave, point_step(at, heading), depth - 1); depth--)
            at = point_step(at, heading);
        *turns++ = grid_index(&wave->setup.graph->grid, at);
    }
    return turns;
}
