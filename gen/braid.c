/* Works on 64 cells at a time. Each dead end is chosen or spared by its own hashed chance, and a
 * chosen one avoids breaking into a spared one, so that the share removed is the share asked for.
 */
#include "gen/braid.h"

#include <math.h>

#include "core/memory.h"
#include "core/random.h"

enum { CHANCE_BITS = 16, ROWS_KEPT = 4 };

/* The bitmaps kept for a row. The first four are the walls that its dead ends open, by heading. */
enum { CHOSEN = 4, SPARED, PLANE_COUNT };

struct Braider {
    const Passages *passages;
    uint32_t chance; /* in units of 2^-CHANCE_BITS */
    uint64_t seed;
    int64_t y;
    uint64_t planes[]; /* each has a zero word on either side */
};

static uint64_t *plane(Braider *braider, int64_t y, int which) {
    size_t row = (size_t)(y + ROWS_KEPT) % ROWS_KEPT;
    return braider->planes + (row * PLANE_COUNT + which) * (braider->passages->stride + 2) + 1;
}

static uint64_t random_word(const Braider *braider, int64_t y, size_t word, unsigned which) {
    return random_at(braider->seed, ((uint64_t)y << 32 | word << 8) + which);
}

/* Each bit is set with the braider's chance, by comparing 64 random numbers a digit at a time. */
static uint64_t chosen_by_chance(const Braider *braider, int64_t y, size_t word) {
    if (braider->chance >> CHANCE_BITS)
        return UINT64_MAX;
    uint64_t chosen = 0;
    for (unsigned digit = __builtin_ctz(braider->chance); digit < CHANCE_BITS; digit++) {
        uint64_t bits = random_word(braider, y, word, digit);
        chosen = braider->chance >> digit & 1 ? chosen | bits : chosen & bits;
    }
    return chosen;
}

typedef struct {
    const uint64_t *right, *down, *up;
    uint64_t up_mask; /* 0 in the top row */
} RowPassages;

static RowPassages row_passages(const Passages *passages, int64_t y) {
    return (RowPassages){passages_right(passages, y), passages_down(passages, y),
                         passages_down(passages, y - (y > 0)), y > 0 ? UINT64_MAX : 0};
}

static void read_exits(RowPassages row, size_t word, uint64_t exits[4]) {
    exits[HEADING_UP] = row.up[word] & row.up_mask;
    exits[HEADING_DOWN] = row.down[word];
    exits[HEADING_LEFT] = row.right[word] << 1 | (word > 0 ? row.right[word - 1] >> 63 : 0);
    exits[HEADING_RIGHT] = row.right[word];
}

static bool is_inside(const Braider *braider, int64_t y) {
    return y >= 0 && y < braider->passages->rows;
}

static void choose_dead_ends(Braider *braider, int64_t y) {
    const Passages *passages = braider->passages;
    if (!is_inside(braider, y))
        return;
    uint64_t *chosen = plane(braider, y, CHOSEN), *spared = plane(braider, y, SPARED);
    RowPassages row = row_passages(passages, y);
    for (size_t word = 0; word < passages->stride; word++) {
        uint64_t ways[4];
        read_exits(row, word, ways);
        uint64_t dead_ends =
            (ways[0] ^ ways[1] ^ ways[2] ^ ways[3]) & ~(ways[0] & ways[1]) & ~(ways[2] & ways[3]);
        /* The entrance and the exit give their cells a second way out. */
        if (y == 0 && word == 0)
            dead_ends &= ~UINT64_C(1);
        if (y + 1 == passages->rows && word == (passages->columns - 1) / 64)
            dead_ends &= bitmap_word_below((passages->columns - 1) % 64);
        chosen[word] = dead_ends & chosen_by_chance(braider, y, word);
        spared[word] = dead_ends & ~chosen[word];
    }
}

/* Where both are set, `coin` keeps one of them. */
static void keep_one(uint64_t *a, uint64_t *b, uint64_t coin) {
    uint64_t both = *a & *b;
    *a &= ~(both & coin);
    *b &= ~(both & ~coin);
}

static void choose_walls(Braider *braider, int64_t y) {
    const Passages *passages = braider->passages;
    const uint64_t *chosen = plane(braider, y, CHOSEN), *spared = plane(braider, y, SPARED);
    const uint64_t *above = plane(braider, y - 1, SPARED), *below = plane(braider, y + 1, SPARED);
    uint64_t *opened[4] = {plane(braider, y, 0), plane(braider, y, 1), plane(braider, y, 2),
                           plane(braider, y, 3)};
    RowPassages row = row_passages(passages, y);
    for (size_t word = 0; word < passages->stride; word++) {
        const uint64_t inside[4] = {
            y > 0 ? UINT64_MAX : 0, is_inside(braider, y + 1) ? UINT64_MAX : 0,
            UINT64_MAX << (word == 0), bitmap_word_below(passages->columns - 1 - 64 * word)};
        const uint64_t beside[4] = {above[word], below[word],
                                    spared[word] << 1 | (spared - 1)[word] >> 63,
                                    spared[word] >> 1 | spared[word + 1] << 63};
        uint64_t walls[4], has_harmless = 0;
        read_exits(row, word, walls);
        for (int heading = 0; heading < 4; heading++) {
            walls[heading] = chosen[word] & inside[heading] & ~walls[heading];
            has_harmless |= walls[heading] & ~beside[heading];
        }
        for (int heading = 0; heading < 4; heading++)
            walls[heading] &= ~(has_harmless & beside[heading]);
        uint64_t side_coin = random_word(braider, y, word, CHANCE_BITS);
        keep_one(&walls[HEADING_UP], &walls[HEADING_DOWN], side_coin);
        keep_one(&walls[HEADING_LEFT], &walls[HEADING_RIGHT], side_coin);
        uint64_t axes[2] = {walls[0] | walls[1], walls[2] | walls[3]};
        keep_one(&axes[0], &axes[1], random_word(braider, y, word, CHANCE_BITS + 1));
        for (int heading = 0; heading < 4; heading++)
            opened[heading][word] = walls[heading] & axes[heading / 2];
    }
}

Braider *braider_create(const Passages *passages, double share, uint64_t seed, uint32_t first_row) {
    size_t words = (passages->stride + 2) * ROWS_KEPT * PLANE_COUNT;
    Braider *braider = memory_zeroed(1, sizeof(Braider) + words * sizeof(uint64_t));
    braider->passages = passages;
    braider->chance = (uint32_t)ceil(share * (1 << CHANCE_BITS));
    braider->seed = seed;
    braider->y = first_row;
    for (int64_t y = braider->y - 1; y <= braider->y + 1; y++)
        choose_dead_ends(braider, y);
    choose_walls(braider, first_row);
    return braider;
}

void braider_next_row(Braider *braider, const uint64_t **right, const uint64_t **down) {
    int64_t y = braider->y++;
    bool has_next = is_inside(braider, y + 1);
    choose_dead_ends(braider, y + 2);
    if (has_next)
        choose_walls(braider, y + 1);
    RowPassages row = row_passages(braider->passages, y);
    uint64_t *all_right = plane(braider, y, HEADING_RIGHT),
             *all_down = plane(braider, y, HEADING_DOWN);
    const uint64_t *left = plane(braider, y, HEADING_LEFT), *up = plane(braider, y + 1, HEADING_UP);
    for (size_t word = 0; word < braider->passages->stride; word++) {
        all_right[word] |= row.right[word] | left[word] >> 1 | left[word + 1] << 63;
        all_down[word] |= row.down[word] | (has_next ? up[word] : 0);
    }
    *right = all_right;
    *down = all_down;
}
