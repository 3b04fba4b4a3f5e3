/* A ladder queue: a radix sort from the highest digit, carried out only as far as the next pop
 * needs.
 *
 * A rung is a row of unsorted buckets of one width. When the first bucket of the lowest rung is
 * wanted, it is dealt into a finer rung below, or if it is small enough, sorted to become the
 * bottom. A push goes straight to the bucket that covers its key. Keys may fall.
 *
 * Each rung is fitted to the keys that it is given, so an entry moves about log(n) / 8 times when
 * they are spread evenly, and at worst once for each two bits of a key.
 */
#define CHUNK_ENTRIES (1024 / sizeof(QueueEntry))
#include "pile.h"

#define QUEUE_PEEKS 1
#define QUEUE_SUMMARY "rungs of ever finer buckets, made as they are needed; keys may fall"
#define QUEUE_PAPER                                                                                \
    "Tang, Goh and Thng, Ladder queue: an O(1) priority queue structure for large-scale discrete " \
    "event simulation, ACM Transactions on Modeling and Computer Simulation 15(3) (2005)"

enum { MOST_RUNGS = 48, MOST_RUNG_BITS = 8, MOST_SORTED_BITS = 11, MOST_IN_A_BIN = 24 };

/* Bucket i starts at base + (i << shift). The last takes every key up to the rung above. */
typedef struct {
    uint64_t base;
    unsigned shift;
    size_t first, last; /* those before the first are used up */
    Pile *buckets;
    size_t capacity;
} Rung;

struct Queue {
    size_t count, depth;
    uint64_t floors[MOST_RUNGS]; /* a key goes to the first rung whose floor is not above it */
    Rung rungs[MOST_RUNGS];
    QueueArray bottom; /* falling, so that the least is at its end */
    int64_t patience;  /* how much more pushing into the bottom is worth while */
    Pool pool;
};

typedef struct {
    uint64_t least, most;
} Range;

static inline unsigned bits_in(uint64_t number) {
    return 64 - __builtin_clzll(number | 1);
}

/* The least shift that cuts the range into at most 2^bits parts. */
static inline unsigned shift_for(Range range, unsigned bits) {
    const unsigned needed = bits_in(range.most - range.least);
    return needed > bits ? needed - bits : 0;
}

static Rung *add_rung(Queue *queue, uint64_t base, unsigned shift, size_t last) {
    Rung *rung = &queue->rungs[queue->depth];
    if (last >= rung->capacity) {
        free(rung->buckets);
        rung->buckets = queue_allocate_zeroed(rung->capacity = 2 * last + 1, sizeof(Pile));
    }
    *rung = (Rung){base, shift, 0, last, rung->buckets, rung->capacity};
    queue->floors[queue->depth++] = base;
    return rung;
}

/* A rung of one bucket, which it returns. */
static Pile *add_shelf(Queue *queue, uint64_t floor) {
    return add_rung(queue, floor, 0, 0)->buckets;
}

static void pour_lowest_rung(Queue *queue, Pile *pile) {
    const Rung *rung = &queue->rungs[--queue->depth];
    for (size_t i = rung->first; i <= rung->last; i++)
        pile_pour(pile, &rung->buckets[i]);
}

static void queue_reset(Queue *queue) {
    Pile all = {};
    while (queue->depth > 0)
        pour_lowest_rung(queue, &all);
    pile_clear(&all, &queue->pool);
    queue->count = queue->bottom.count = 0;
    add_shelf(queue, 0);
}

static Queue *queue_create(size_t id_count) {
    (void)id_count;
    Queue *queue = queue_allocate_zeroed(1, sizeof(Queue));
    add_shelf(queue, 0);
    return queue;
}

static void queue_destroy(Queue *queue) {
    for (size_t i = 0; i < MOST_RUNGS; i++)
        free(queue->rungs[i].buckets);
    free(queue->bottom.at);
    pool_free(&queue->pool);
    free(queue);
}

static bool queue_is_empty(const Queue *queue) {
    return queue->count == 0;
}

static size_t rung_count(const Rung *rung) {
    size_t count = 0;
    for (size_t i = rung->first; i <= rung->last; i++)
        count += pile_count(&rung->buckets[i]);
    return count;
}

/* Falling keys would leave ever more small rungs behind, so those of about its size join it. */
__attribute__((noinline)) static void shelve_bottom(Queue *queue) {
    Pile pile = {};
    while (queue->bottom.count > 0)
        pile_add(&pile, &queue->pool, queue->bottom.at[--queue->bottom.count]);
    while (
        queue->depth + 2 >= MOST_RUNGS ||
        (queue->depth > 1 && rung_count(&queue->rungs[queue->depth - 1]) <= 2 * pile_count(&pile)))
        pour_lowest_rung(queue, &pile);
    *add_shelf(queue, 0) = pile;
}

static void push_into_bottom(Queue *queue, QueueEntry entry) {
    enum { FREE_MOVES = 12 };
    QueueArray *bottom = &queue->bottom;
    queue_array_reserve(bottom, 1);
    const size_t end = bottom->count++;
    size_t hole = end;
    for (; hole > 0 && key_bits(bottom->at[hole - 1]) < key_bits(entry); hole--)
        bottom->at[hole] = bottom->at[hole - 1];
    bottom->at[hole] = entry;
    queue->patience -= end - hole > FREE_MOVES ? (int64_t)(end - hole - FREE_MOVES) : 0;
    if (queue->patience < 0 || end >> (MOST_SORTED_BITS + 1))
        shelve_bottom(queue);
}

static void queue_push(Queue *queue, QueueEntry entry) {
    const uint64_t key = key_bits(entry);
    size_t level = 0;
#pragma GCC unroll 1
    for (size_t i = 0; i < queue->depth; i++) {
        level += key < queue->floors[i];
        __asm__("" : "+r"(level)); /* there are too few rungs for vectors to pay */
    }
    queue->count++;
    if (level == queue->depth) {
        push_into_bottom(queue, entry);
        return;
    }
    const Rung *rung = &queue->rungs[level];
    const uint64_t bucket = (key - rung->base) >> rung->shift;
    pile_add(&rung->buckets[bucket < rung->last ? bucket : rung->last], &queue->pool, entry);
}

static Range range_of(const Pile *pile) {
    KeyBits least = (KeyBits)-1, most = 0;
    for (const Chunk *chunk = pile_chunks(pile); chunk; chunk = chunk->below) {
        chunk_prefetch(chunk->below);
        for (size_t i = 0; i < chunk->count; i++) {
            const KeyBits key = key_bits(chunk->at[i]);
            least = key < least ? key : least;
            most = key > most ? key : most;
        }
    }
    return (Range){least, most};
}

static void deal(Queue *queue, Pile *pile, Range range, unsigned bits) {
    const unsigned shift = shift_for(range, bits);
    Pile *buckets =
        add_rung(queue, range.least, shift, ((range.most - range.least) >> shift) + 1)->buckets;
    for (Chunk *chunk; (chunk = pile_take_chunk(pile)); pool_give(&queue->pool, chunk)) {
        chunk_prefetch(pile->top);
        for (const QueueEntry *entry = chunk->at, *end = entry + chunk->count; entry < end; entry++)
            pile_add(&buckets[(key_bits(*entry) - range.least) >> shift], &queue->pool, *entry);
    }
}

static void insertion_sort(QueueEntry *entries, size_t count) {
    for (size_t i = 1; i < count; i++) {
        const QueueEntry entry = entries[i];
        size_t hole = i;
        for (; hole > 0 && key_bits(entries[hole - 1]) < key_bits(entry); hole--)
            entries[hole] = entries[hole - 1];
        entries[hole] = entry;
    }
}

/* A counting sort into more bins than entries leaves little for an insertion sort to do. Returns
 * false, with the pile as it was, if the keys are too bunched for that. */
static bool sort_into_bottom(Queue *queue, Pile *pile, size_t count, Range range) {
    uint16_t starts[2 << MOST_SORTED_BITS];
    const unsigned shift = shift_for(range, bits_in(count) + 1);
    const size_t bins = ((range.most - range.least) >> shift) + 1;
    memset(starts, 0, bins * sizeof *starts);
    for (const Chunk *chunk = pile_chunks(pile); chunk; chunk = chunk->below) {
        chunk_prefetch(chunk->below);
        for (size_t i = 0; i < chunk->count; i++)
            starts[(range.most - key_bits(chunk->at[i])) >> shift]++;
    }
    unsigned fullest = 0;
    for (size_t bin = 0, start = 0; bin < bins; bin++) {
        const unsigned in_bin = starts[bin];
        fullest = in_bin > fullest ? in_bin : fullest;
        starts[bin] = start;
        start += in_bin;
    }
    if (fullest > MOST_IN_A_BIN && shift > 0)
        return false;
    queue_array_reserve(&queue->bottom, count);
    QueueEntry *sorted = queue->bottom.at;
    for (Chunk *chunk; (chunk = pile_take_chunk(pile)); pool_give(&queue->pool, chunk))
        for (const QueueEntry *entry = chunk->at, *end = entry + chunk->count; entry < end; entry++)
            sorted[starts[(range.most - key_bits(*entry)) >> shift]++] = *entry;
    insertion_sort(sorted, count);
    queue->bottom.count = count;
    return true;
}

/* A push lands in a bottom of b entries about b / n of the time, and then moves b / 2 of them. So
 * the bottom is kept near the square root of n. */
static void refine(Queue *queue, Pile pile, Range range) {
    const size_t count = pile_count(&pile);
    const unsigned root_bits = bits_in(queue->count) / 2 + 1,
                   sorted_bits = root_bits < 4                  ? 4
                                 : root_bits < MOST_SORTED_BITS ? root_bits
                                                                : MOST_SORTED_BITS;
    if (count >> sorted_bits == 0 && sort_into_bottom(queue, &pile, count, range))
        return;
    if (queue->depth + 2 >= MOST_RUNGS) {
        while (queue->depth > 1)
            pour_lowest_rung(queue, &pile);
        range = range_of(&pile);
    }
    const unsigned bits = bits_in(count >> sorted_bits) + 1;
    deal(queue, &pile, range, bits < MOST_RUNG_BITS ? bits : MOST_RUNG_BITS);
}

/* However many they are, they need no sorting. */
static void take_some_ties(Queue *queue, Pile *ties) {
    Chunk *chunk = pile_take_chunk(ties);
    queue_array_reserve(&queue->bottom, chunk->count);
    memcpy(queue->bottom.at, chunk->at, chunk->count * sizeof *chunk->at);
    queue->bottom.count = chunk->count;
    pool_give(&queue->pool, chunk);
}

static void use_next_bucket(Queue *queue) {
    Rung *rung = &queue->rungs[queue->depth - 1];
    uint64_t *floor = &queue->floors[queue->depth - 1];
    while (rung->first < rung->last && !rung->buckets[rung->first].top)
        rung->first++;
    Pile *bucket = &rung->buckets[rung->first], pile = *bucket;
    const uint64_t start = rung->base + (rung->first << rung->shift);
    if (rung->first < rung->last && rung->shift == 0) {
        *floor = start;
        take_some_ties(queue, bucket);
        return;
    }
    *bucket = (Pile){};
    if (rung->first < rung->last) {
        const uint64_t end = rung->base + (++rung->first << rung->shift);
        *floor = end < floor[-1] ? end : floor[-1];
        refine(queue, pile, (Range){start, *floor - 1});
        return;
    }
    const Range range = range_of(&pile);
    if (--queue->depth == 0)
        add_shelf(queue, range.most + 1);
    if (pile.top)
        refine(queue, pile, range);
}

__attribute__((noinline)) static void refill_bottom(Queue *queue) {
    while (queue->bottom.count == 0)
        use_next_bucket(queue);
    queue->patience = 8 * (int64_t)queue->bottom.count + 256;
}

static const QueueEntry *least_entry(Queue *queue) {
    if (__builtin_expect(queue->bottom.count == 0, 0))
        refill_bottom(queue);
    return &queue->bottom.at[queue->bottom.count - 1];
}

static Key queue_least_key(Queue *queue) {
    return least_entry(queue)->key;
}

static QueueEntry queue_pop(Queue *queue) {
    const QueueEntry least = *least_entry(queue);
    queue->bottom.count--;
    queue->count--;
    return least;
}
