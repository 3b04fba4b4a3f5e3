/* A quickheap: quicksort, carried out only as far as the next pop needs.
 *
 * Pivots cut the entries into layers, each an unsorted pile of lesser keys than the one before.
 * A push counts the pivots above its key, in vectors, and appends to that layer. A pop partitions
 * the last layer until it is short enough to keep sorted.
 *
 * The quickheap is Navarro and Paredes's. This layout, with the pivots side by side and an array
 * between each two, is that of Breitling, Groot Koerkamp and Williams's SimdQuickHeap.
 */
#define CHUNK_ENTRIES (8128 / sizeof(QueueEntry))
#include "partition.h"
#include "pile.h"

#define QUEUE_PEEKS 1
#define QUEUE_SUMMARY "incremental quicksort, with vectorised pushes and partitions"
#define QUEUE_PAPER                                                                                \
    "Breitling, Groot Koerkamp and Williams, SimdQuickHeap: the QuickHeap reconsidered, arXiv "    \
    "2604.25681 (2026); after Navarro and Paredes, On sorting, heaps, and minimum spanning "       \
    "trees, Algorithmica 57 (2010)"

enum { MOST_LAYERS = 64, SHORT_LAYER = 16 };

/* GCC compares a vector that is wider than the processor's one lane at a time. */
#if defined(__AVX512F__)
enum { LANES = 8 };
#elif defined(__AVX2__)
enum { LANES = 4 };
#else
enum { LANES = 2 };
#endif

typedef int64_t Lanes __attribute__((vector_size(8 * LANES), aligned(8)));

struct Queue {
    /* Keys in layer i are at least floors[i], and no key in a later layer is above it. From the
     * last layer on, floors are 0. */
    int64_t floors[MOST_LAYERS];
    Pile layers[MOST_LAYERS];
    size_t last, count;
    bool last_is_sorted; /* falling, so that the least is at its end */
    uint64_t random;
    Pool pool;
};

static Queue *queue_create(size_t id_count) {
    (void)id_count;
    return queue_allocate_zeroed(1, sizeof(Queue));
}

static void queue_destroy(Queue *queue) {
    pool_free(&queue->pool);
    free(queue);
}

static void queue_reset(Queue *queue) {
    for (size_t i = 0; i <= queue->last; i++) {
        pile_clear(&queue->layers[i], &queue->pool);
        queue->floors[i] = 0;
    }
    queue->last = queue->count = queue->random = 0;
    queue->last_is_sorted = false;
}

static bool queue_is_empty(const Queue *queue) {
    return queue->count == 0;
}

static size_t layer_for(const Queue *queue, uint64_t key) {
    Lanes above = {};
    for (size_t i = 0; i < queue->last; i += LANES)
        above -= *(const Lanes *)&queue->floors[i] > (int64_t)key;
    size_t layer = 0;
    for (int lane = 0; lane < LANES; lane++)
        layer += above[lane];
    return layer;
}

static void queue_push(Queue *queue, QueueEntry entry) {
    const size_t layer = layer_for(queue, key_bits(entry));
    Pile *pile = &queue->layers[layer];
    pile_add(pile, &queue->pool, entry);
    queue->count++;
    if (layer < queue->last || !queue->last_is_sorted)
        return;
    QueueEntry *const first = pile->top->at, *hole = pile->next - 1;
    if (pile->beneath > 0 || hole - first >= 2 * (ptrdiff_t)SHORT_LAYER) {
        queue->last_is_sorted = hole > first && key_bits(hole[-1]) >= key_bits(entry);
        return;
    }
    for (; hole > first && key_bits(hole[-1]) < key_bits(entry); hole--)
        *hole = hole[-1];
    *hole = entry;
}

/* How many entries can be partitioned onto the pile at once. */
static size_t make_room(Pile *pile, Pool *pool) {
    if (pile->end - pile->next < 2 * (ptrdiff_t)PARTITION_SLACK + SHORT_LAYER)
        pile_put_chunk(pile, pool_take(pool), 0);
    return pile->end - pile->next - PARTITION_SLACK;
}

static void drop_empty_chunk(Pile *pile, Pool *pool) {
    if (pile->top && pile->next == pile->top->at)
        pool_give(pool, pile_take_chunk(pile));
}

/* Moves the entries whose keys are at most `most_low` to the empty layer after their own. */
static void split_layer(Pile *upper, Pool *pool, KeyBits most_low) {
    Pile source = *upper, high = {}, low = {};
    for (Chunk *chunk; (chunk = pile_take_chunk(&source)); pool_give(pool, chunk)) {
        chunk_prefetch(source.top);
        for (const QueueEntry *next = chunk->at, *end = next + chunk->count; next < end;) {
            const size_t low_room = make_room(&low, pool), high_room = make_room(&high, pool),
                         room = low_room < high_room ? low_room : high_room;
            const QueueEntry *stop = (size_t)(end - next) < room ? end : next + room;
            const Sides ends = partition(next, stop, most_low, (Sides){low.next, high.next});
            low.next = ends.low;
            high.next = ends.high;
            next = stop;
        }
    }
    drop_empty_chunk(&high, pool);
    drop_empty_chunk(&low, pool);
    upper[0] = high;
    upper[1] = low;
}

/* Each entry's place is the number of keys above its own, which takes no branches to count. */
static void sort_short(QueueEntry *entries, size_t count) {
    QueueEntry copy[SHORT_LAYER];
    int64_t keys[SHORT_LAYER] = {};
    uint8_t taken[SHORT_LAYER] = {};
    for (size_t i = 0; i < count; i++) {
        copy[i] = entries[i];
        keys[i] = (int64_t)key_bits(copy[i]);
    }
    for (size_t i = 0; i < count; i++) {
        size_t above = 0;
#pragma GCC unroll 1
        for (size_t j = 0; j < SHORT_LAYER; j++)
            above += keys[j] > keys[i];
        entries[above + taken[above]++] = copy[i];
    }
}

/* The median of three keys. Those of one chunk may all be alike, so each is from its own. */
static KeyBits choose_pivot(Queue *queue, const Pile *pile) {
    KeyBits keys[3];
    const Chunk *chunk = pile_chunks(pile);
    for (int i = 0; i < 3; i++) {
        queue->random = queue->random * 6364136223846793005U + 1442695040888963407U;
        keys[i] = key_bits(chunk->at[(size_t)((__uint128_t)queue->random * chunk->count >> 64)]);
        for (size_t left = pile->beneath / 2; chunk->below && left > 0; chunk = chunk->below)
            left -= left < chunk->below->count ? left : chunk->below->count;
    }
    const KeyBits low = keys[0] < keys[1] ? keys[0] : keys[1], high = keys[0] ^ keys[1] ^ low;
    return keys[2] < low ? low : keys[2] > high ? high : keys[2];
}

/* Falling keys can strand ever more small layers. Each two then become one. Their entries are
 * copied, since their chunks are mostly empty. */
static void halve_layers(Queue *queue) {
    for (size_t i = 0; i <= queue->last; i++) {
        Pile layer = queue->layers[i], *joined = &queue->layers[i / 2];
        const int64_t floor = queue->floors[i];
        queue->layers[i] = (Pile){};
        queue->floors[i] = 0;
        queue->floors[i / 2] = floor;
        if (i % 2 == 0)
            *joined = layer;
        for (Chunk *chunk; i % 2 && (chunk = pile_take_chunk(&layer));
             pool_give(&queue->pool, chunk))
            for (size_t j = 0; j < chunk->count; j++)
                pile_add(joined, &queue->pool, chunk->at[j]);
    }
    queue->last /= 2;
}

__attribute__((noinline)) static void sort_last_layer(Queue *queue) {
    Pile *last = &queue->layers[queue->last];
    for (; last->beneath > 0 || pile_top_count(last) > SHORT_LAYER; last++) {
        if (queue->last + 2 == MOST_LAYERS) {
            halve_layers(queue);
            last = &queue->layers[queue->last];
        }
        const uint64_t pivot = choose_pivot(queue, last);
        if (pivot > 0)
            split_layer(last, &queue->pool, pivot - 1);
        /* The pivot is the least key, so its ties are a sorted layer, however many they are. */
        const bool only_ties = !last[1].top;
        if (only_ties)
            split_layer(last, &queue->pool, pivot);
        queue->floors[queue->last++] = (int64_t)(pivot + (only_ties && pivot < INT64_MAX));
        if (only_ties)
            return;
    }
    sort_short(last->top->at, pile_top_count(last));
}

/* The layer whose last entry is the least of all. */
static Pile *sorted_last_layer(Queue *queue) {
    while (!queue->layers[queue->last].top) {
        queue->floors[--queue->last] = 0;
        queue->last_is_sorted = false;
    }
    if (!queue->last_is_sorted)
        sort_last_layer(queue);
    queue->last_is_sorted = true;
    return &queue->layers[queue->last];
}

static Key queue_least_key(Queue *queue) {
    return sorted_last_layer(queue)->next[-1].key;
}

static QueueEntry queue_pop(Queue *queue) {
    Pile *pile = sorted_last_layer(queue);
    const QueueEntry least = *--pile->next;
    queue->count--;
    drop_empty_chunk(pile, &queue->pool);
    return least;
}
