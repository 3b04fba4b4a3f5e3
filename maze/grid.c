#include "maze/grid.h"

#include <inttypes.h>
#include <string.h>

#include "core/error.h"
#include "core/memory.h"
#include "core/random.h"
#include "core/usage.h"

bool grid_create(Grid *grid, uint64_t width, uint64_t height) {
    *grid = (Grid){};
    if (width == 0 || height == 0 || width > GRID_LONGEST_SIDE || height > GRID_LONGEST_SIDE)
        return FAIL("the size is %" PRIu64 " x %" PRIu64 ", but a side must be from 1 to %d pixels",
                    width, height, GRID_LONGEST_SIDE);
    Grid made = {.width = width, .height = height, .stride = width / 64 + 1};
    if (!usage_require((double)grid_index_count(&made) / 8, "the bitmap"))
        return false;
    made.words = ALLOCATE_ZEROED(uint64_t, grid_index_count(&made) / 64);
    *grid = made;
    return true;
}

bool grid_copy(Grid *copy, const Grid *grid) {
    if (!grid_create(copy, grid->width, grid->height))
        return false;
    memcpy(copy->words, grid->words, grid_index_count(grid) / 8);
    return true;
}

void grid_free(Grid *grid) {
    free(grid->words);
    *grid = (Grid){};
}

void grid_clear_guard_bits(Grid *grid, uint32_t y) {
    grid_row(grid, y)[grid->stride - 1] &= (UINT64_C(1) << grid->width % 64) - 1;
}

void grid_invert(Grid *grid) {
    for (uint32_t y = 0; y < grid->height; y++) {
        uint64_t *row = grid_row(grid, y);
        for (size_t i = 0; i < grid->stride; i++)
            row[i] = ~row[i];
        grid_clear_guard_bits(grid, y);
    }
}

void grid_fill_run(Grid *grid, uint32_t y, uint32_t begin, uint32_t end, bool open) {
    uint64_t *row = grid_row(grid, y);
    while (begin < end) {
        uint32_t count = lesser_of(end - begin, 64 - begin % 64);
        uint64_t mask = UINT64_MAX >> (64 - count) << begin % 64;
        row[begin / 64] = open ? row[begin / 64] | mask : row[begin / 64] & ~mask;
        begin += count;
    }
}

uint32_t grid_find_in_row(const Grid *grid, uint32_t y, uint32_t from, bool open) {
    const uint64_t *row = grid_row(grid, y);
    for (uint32_t x = from; x < grid->width; x = (x | 63) + 1) {
        uint64_t matches = (open ? row[x / 64] : ~row[x / 64]) >> x % 64;
        if (matches)
            return lesser_of(x + __builtin_ctzll(matches), grid->width);
    }
    return grid->width;
}

uint64_t grid_count_open(const Grid *grid) {
    uint64_t count = 0;
    for (uint64_t i = 0; i < grid_index_count(grid) / 64; i++)
        count += __builtin_popcountll(grid->words[i]);
    return count;
}

bool grid_has_open_square(const Grid *grid) {
    const size_t stride = grid->stride;
    uint64_t found = 0;
    for (const uint64_t *word = grid_row(grid, 0), *end = grid_row(grid, grid->height); word < end;
         word++) {
        const uint64_t pairs = word[0] & word[stride], next = word[1] & word[stride + 1];
        found |= pairs & (pairs >> 1 | next << 63);
    }
    return found != 0;
}

uint64_t grid_checksum(const Grid *grid) {
    uint64_t sum = random_at(grid->width, grid->height);
    const uint64_t *words = grid_row(grid, 0);
    for (uint64_t i = 0; i < grid->stride * grid->height; i++)
        sum += random_at(words[i], i);
    return sum;
}

void grid_mirror_bytes(uint8_t *to, const uint8_t *from, size_t count, uint8_t flip) {
    for (size_t i = 0; i < count; i++) {
        uint8_t byte = from[i];
        byte = (uint8_t)(byte >> 4 | byte << 4);
        byte = (uint8_t)((byte & 0xcc) >> 2 | (byte & 0x33) << 2);
        to[i] = (uint8_t)((byte & 0xaa) >> 1 | (byte & 0x55) << 1) ^ flip;
    }
}

static const uint64_t *stored_row(void *grid, uint32_t y) {
    return grid_row(grid, y);
}

GridRows grid_rows(const Grid *grid) {
    return (GridRows){grid->width, grid->height, stored_row, (void *)grid, 1};
}
