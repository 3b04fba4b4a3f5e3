#include "kernels/search/octile/lanes.h"

#include "core/memory.h"
#include "core/usage.h"

/* Swaps the two off-diagonal quarters of every square, from the largest down. */
static void transpose_block(uint64_t *rows) {
    uint64_t mask = UINT32_MAX;
#pragma GCC unroll 6
    for (unsigned side = 32; side > 0; side /= 2, mask ^= mask << side)
        for (unsigned top = 0; top < 64; top += 2 * side)
            for (unsigned y = top; y < top + side; y++) {
                const uint64_t differing = (rows[y] >> side ^ rows[y + side]) & mask;
                rows[y] ^= differing << side;
                rows[y + side] ^= differing;
            }
}

static void transpose(const Grid *to, const Grid *from) {
    for (uint32_t left = 0; left < from->width; left += 64)
        for (uint32_t top = 0; top < from->height; top += 64) {
            uint64_t block[64];
            for (uint32_t y = 0; y < 64; y++)
                block[y] = grid_row(from, (int64_t)lesser_of(top + y, from->height))[left / 64];
            transpose_block(block);
            for (uint32_t x = 0; x < lesser_of(64, from->width - left); x++)
                grid_row(to, left + x)[top / 64] = block[x];
        }
}

/* `copy` is in `words`, and has its rows along `heading`. The same bits backwards go after it. */
static void lay_both_ways(Lanes *lanes, const uint64_t *words, const Grid *copy, unsigned heading) {
    const size_t count = grid_index_count(copy) / 64;
    uint64_t *backwards = copy->words + count;
    for (size_t i = 0; i < count; i++)
        backwards[i] = __builtin_bswap64(copy->words[count - 1 - i]);
    grid_mirror_bytes((uint8_t *)backwards, (const uint8_t *)backwards, 8 * count, 0);

    Lane *with = &lanes->along[heading], *against = &lanes->along[heading ^ 1];
    const uint64_t first = 64 * (copy->words - words), corner = grid_index(copy, (Point){0, 0});
    const int64_t pitch = 64 * (int64_t)copy->stride;
    with->origin = first + corner;
    against->origin = first + 2 * 64 * count - 1 - corner;
    for (unsigned step = 0; step < 8; step++) {
        with->steps[step] = heading == HEADING_RIGHT ? HEADING_DX[step] + pitch * HEADING_DY[step]
                                                     : HEADING_DY[step] + pitch * HEADING_DX[step];
        against->steps[step] = -with->steps[step];
    }
}

bool lanes_build(Lanes *lanes, const Grid *grid) {
    Grid rows = *grid, columns = {grid->height, grid->width, .stride = grid->height / 64 + 1};
    const size_t row_words = grid_index_count(&rows) / 64,
                 all_words = 2 * (row_words + grid_index_count(&columns) / 64);
    if (!usage_require(8.0 * (double)all_words, "the turned bitmaps"))
        return false;
    uint64_t *words = ALLOCATE_ZEROED(uint64_t, all_words);
    lanes->bytes = (uint8_t *)words;
    rows.words = memcpy(words, grid->words, 8 * row_words);
    columns.words = words + 2 * row_words;
    transpose(&columns, grid);
    lay_both_ways(lanes, words, &rows, HEADING_RIGHT);
    lay_both_ways(lanes, words, &columns, HEADING_DOWN);
    return true;
}
