/* Eller's algorithm: one row at a time, remembering only which cells of that row are connected.
 *
 * The cells of a set form a ring, in order from left to right. Sets in a plane never cross, so
 * two neighbours are connected exactly when one follows the other in its ring. Whether a change is
 * allowed is beyond any branch predictor, so a refused one is written to a spare cell.
 */
#include "core/memory.h"
#include "core/random.h"
#include "gen/generator.h"

typedef struct {
    uint32_t previous, next;
} Ring;

typedef struct {
    uint64_t random;
    Ring cells[]; /* one for each column, then the spare */
} Eller;

static void *start(uint32_t columns, uint64_t seed) {
    Eller *eller = memory_resize(nullptr, 1, sizeof(Eller) + ((size_t)columns + 1) * sizeof(Ring));
    eller->random = seed;
    for (uint32_t x = 0; x <= columns; x++)
        eller->cells[x] = (Ring){x, x};
    return eller;
}

/* Joins cell x to its right neighbour unless that would make a loop. */
static bool join_right(Ring *cells, uint32_t x, uint32_t spare) {
    uint32_t after = cells[x].next, before = cells[x + 1].previous;
    bool join = after != x + 1;
    cells[pick_if(join, after, spare)].previous = before;
    cells[pick_if(join, before, spare)].next = after;
    cells[pick_if(join, x, spare)].next = x + 1;
    cells[pick_if(join, x + 1, spare)].previous = x;
    return join;
}

/* Walls cell x off from the next row if its set has another way down. */
static bool close_below(Ring *cells, uint32_t x, uint32_t spare) {
    Ring ring = cells[x];
    bool close = ring.next != x;
    cells[pick_if(close, ring.next, spare)].previous = ring.previous;
    cells[pick_if(close, ring.previous, spare)].next = ring.next;
    cells[pick_if(close, x, spare)] = (Ring){x, x};
    return close;
}

static void carve_row(void *state, Passages *passages, uint32_t y) {
    Eller *eller = state;
    const uint32_t columns = passages->columns;
    const bool last = y + 1 == passages->rows;
    uint64_t *right = passages_right(passages, y), *down = passages_down(passages, y);
    for (uint32_t first = 0; first < columns; first += 64) {
        uint64_t wanted = last ? UINT64_MAX : random_next(&eller->random), joined = 0;
        for (wanted &= bitmap_word_below(columns - 1 - first); wanted; wanted &= wanted - 1) {
            unsigned bit = __builtin_ctzll(wanted);
            joined |= (uint64_t)join_right(eller->cells, first + bit, columns) << bit;
        }
        right[first / 64] = joined;
    }
    for (uint32_t first = 0; first < columns; first += 64) {
        uint64_t open = last ? 0 : bitmap_word_below(columns - first);
        for (uint64_t wanted = open & random_next(&eller->random); wanted; wanted &= wanted - 1) {
            unsigned bit = __builtin_ctzll(wanted);
            open ^= (uint64_t)close_below(eller->cells, first + bit, columns) << bit;
        }
        down[first / 64] = open;
    }
}

const Generator eller_generator = {
    .name = "eller",
    .summary = "row by row, in memory that does not grow with the height",
    .start = start,
    .carve_row = carve_row,
};
