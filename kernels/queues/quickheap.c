/* A quickheap: quicksort, carried out only as far as the next pop needs.
 *
 * Pivots cut the entries into layers, each an unsorted array of lesser keys than the one before.
 * A push counts the pivots above its key, in vectors, and appends to that layer. A pop partitions
 * the last layer until it is short enough to keep sorted.
 *
 * The quickheap is Navarro and Paredes's. This layout, with the pivots side by side and an array
 * between each two, is that of Breitling, Groot Koerkamp and Williams's SimdQuickHeap.
 */
#include <mazebench/queue.h>
#include <string.h>
#ifdef __AVX512F__
#include <immintrin.h>
#endif

#define QUEUE_PEEKS 1
#define QUEUE_SUMMARY "incremental quicksort, with vectorised pushes and partitions"
#define QUEUE_PAPER                                                                                \
    "Breitling, Groot Koerkamp and Williams, SimdQuickHeap: the QuickHeap reconsidered, arXiv "    \
    "2604.25681 (2026); after Navarro and Paredes, On sorting, heaps, and minimum spanning "       \
    "trees, Algorithmica 57 (2010)"

enum { MOST_LAYERS = 128, SHORT_LAYER = 16 };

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
    QueueArray layers[MOST_LAYERS];
    size_t last, count;
    bool last_is_sorted; /* falling, so that the least is at its end */
    uint64_t random;
};

static Queue *queue_create(size_t id_count) {
    (void)id_count;
    return queue_allocate_zeroed(1, sizeof(Queue));
}

static void queue_destroy(Queue *queue) {
    for (size_t i = 0; i < MOST_LAYERS; i++)
        free(queue->layers[i].at);
    free(queue);
}

static void queue_reset(Queue *queue) {
    for (size_t i = 0; i <= queue->last; i++) {
        queue->layers[i].count = 0;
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
    size_t layer = layer_for(queue, entry.key);
    QueueArray *entries = &queue->layers[layer];
    queue_array_reserve(entries, 1);
    size_t hole = entries->count++;
    if (layer == queue->last && hole > 0) {
        queue->last_is_sorted &=
            hole < 2 * (size_t)SHORT_LAYER || entries->at[hole - 1].key >= entry.key;
        for (; queue->last_is_sorted && hole > 0 && entries->at[hole - 1].key < entry.key; hole--)
            entries->at[hole] = entries->at[hole - 1];
    }
    entries->at[hole] = entry;
    queue->count++;
}

/* Moves the entries whose keys are below `bound` from `upper` to the empty `lower`. */
static void partition(QueueArray *upper, QueueArray *lower, uint64_t bound) {
    queue_array_reserve(lower, upper->count + 4);
    const QueueEntry *next = upper->at, *end = next + upper->count;
    QueueEntry *high = upper->at, *low = lower->at;
#ifdef __AVX512F__
    for (const __m512i bounds = _mm512_set1_epi64((long long)bound); next + 4 <= end; next += 4) {
        __m512i four = _mm512_loadu_si512(next);
        unsigned below =
            3 * _mm512_mask_cmplt_epu64_mask(0x55, four, bounds); /* keys and their items */
        _mm512_storeu_si512(low, _mm512_maskz_compress_epi64(below, four));
        _mm512_storeu_si512(high, _mm512_maskz_compress_epi64(~below, four));
        low += __builtin_popcount(below) / 2;
        high += 4 - __builtin_popcount(below) / 2;
    }
#endif
    for (; next < end; next++) {
        QueueEntry entry = *next;
        *low = *high = entry;
        low += entry.key < bound;
        high += entry.key >= bound;
    }
    upper->count = (size_t)(high - upper->at);
    lower->count = (size_t)(low - lower->at);
}

/* Each entry's place is the number of keys above its own, which takes no branches to count. */
static void sort_short(QueueArray *entries) {
    QueueEntry copy[SHORT_LAYER];
    int64_t keys[SHORT_LAYER] = {};
    uint8_t taken[SHORT_LAYER] = {};
    for (size_t i = 0; i < entries->count; i++) {
        copy[i] = entries->at[i];
        keys[i] = (int64_t)copy[i].key;
    }
    for (size_t i = 0; i < entries->count; i++) {
        size_t above = 0;
#pragma GCC unroll 1
        for (size_t j = 0; j < SHORT_LAYER; j++)
            above += keys[j] > keys[i];
        entries->at[above + taken[above]++] = copy[i];
    }
}

static uint64_t choose_pivot(Queue *queue, const QueueArray *entries) {
    uint64_t keys[3];
    for (int i = 0; i < 3; i++) {
        queue->random = queue->random * 6364136223846793005U + 1442695040888963407U;
        keys[i] = entries->at[(size_t)((__uint128_t)queue->random * entries->count >> 64)].key;
    }
    uint64_t low = keys[0] < keys[1] ? keys[0] : keys[1], high = keys[0] ^ keys[1] ^ low;
    return keys[2] < low ? low : keys[2] > high ? high : keys[2];
}

/* Falling keys can strand ever more small layers. They are poured back into the first. */
static void merge_all_layers(Queue *queue) {
    for (; queue->last > 0; queue->floors[--queue->last] = 0)
        for (QueueArray *layer = &queue->layers[queue->last]; layer->count > 0;)
            queue_array_append(&queue->layers[0], layer->at[--layer->count]);
}

__attribute__((noinline)) static void sort_last_layer(Queue *queue) {
    while (queue->layers[queue->last].count > SHORT_LAYER) {
        if (queue->last + 2 == MOST_LAYERS)
            merge_all_layers(queue);
        QueueArray *upper = &queue->layers[queue->last], *lower = upper + 1;
        uint64_t pivot = choose_pivot(queue, upper);
        partition(upper, lower, pivot);
        /* The pivot is the least key, so its ties are a sorted layer, however many they are. */
        bool only_ties = lower->count == 0;
        if (only_ties)
            partition(upper, lower, pivot + 1);
        queue->floors[queue->last++] = (int64_t)(pivot + (only_ties && pivot < INT64_MAX));
        if (only_ties)
            return;
    }
    sort_short(&queue->layers[queue->last]);
}

/* The layer whose last entry is the least of all. */
static QueueArray *sorted_last_layer(Queue *queue) {
    while (queue->layers[queue->last].count == 0) {
        queue->floors[--queue->last] = 0;
        queue->last_is_sorted = false;
    }
    if (!queue->last_is_sorted)
        sort_last_layer(queue);
    queue->last_is_sorted = true;
    return &queue->layers[queue->last];
}

static uint64_t queue_least_key(Queue *queue) {
    const QueueArray *entries = sorted_last_layer(queue);
    return entries->at[entries->count - 1].key;
}

static QueueEntry queue_pop(Queue *queue) {
    QueueArray *entries = sorted_last_layer(queue);
    queue->count--;
    return entries->at[--entries->count];
}
