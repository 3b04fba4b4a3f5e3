/* Dial's bucket queue (CACM 12(11), 1969).
 *
 * Keys must not fall below the last key popped. Push and pop are O(1), as two levels of bitmap
 * skip the empty buckets. The ring grows to a bounded size; keys beyond it wait in a heap.
 *
 * A bucket is a stack of small chunks of items, with no keys. Freed chunks are reused first, so
 * the memory in play stays in the cache while the ring turns.
 */
#include <string.h>

#define HEAP_ARITY 4
#define HEAP_INDEXED 0
#include "heap_sift.h"

#define QUEUE_MONOTONE 1
#define QUEUE_POPS_TIES 1
#define QUEUE_ENTRY_BYTES 8
#define QUEUE_SUMMARY "a ring with one bucket for each key, and a heap for keys beyond it"
#define QUEUE_PAPER                                                                                \
    "Dial, Algorithm 360: shortest-path forest with topological ordering, Communications of the "  \
    "ACM 12(11) (1969)"

enum { CHUNK_WORDS = 64, FIRST_CHUNKS = 32, FEW_ENTRIES = 32 };
enum { FIRST_BUCKETS = 4096, MOST_BUCKETS = 1 << 21 };

/* A chunk's first word links to the chunk below. A bucket is the index in `pool` of its next free
 * word, so a multiple of CHUNK_WORDS means that it needs a new chunk, and 0 that it is empty. */
struct Queue {
    uint32_t *ring;
    uint64_t *pool;
    uint64_t now, mask;
    size_t count; /* in the ring */
    uint64_t *filled, *filled_words;
    uint32_t free_chunk, pool_used, pool_capacity;
    DaryHeap overflow;
};

static void allocate_ring(Queue *queue, size_t buckets) {
    queue->mask = buckets - 1;
    queue->ring = queue_allocate_zeroed(buckets, sizeof(uint32_t));
    queue->filled = queue_allocate_zeroed(buckets / 64 + buckets / 4096 + 1, sizeof(uint64_t));
    queue->filled_words = queue->filled + buckets / 64;
}

static Queue *queue_create(size_t id_count) {
    Queue *queue = queue_allocate_zeroed(1, sizeof *queue);
    allocate_ring(queue, id_count < FIRST_BUCKETS ? FIRST_BUCKETS / 16 : FIRST_BUCKETS);
    heap_create(&queue->overflow, id_count);
    queue->pool_used = CHUNK_WORDS;
    return queue;
}

static void queue_destroy(Queue *queue) {
    heap_destroy(&queue->overflow);
    free(queue->ring);
    free(queue->filled);
    free(queue->pool);
    free(queue);
}

static bool queue_is_empty(const Queue *queue) {
    return queue->count == 0 && heap_is_empty(&queue->overflow);
}

static void note_filled(Queue *queue, size_t bucket) {
    queue->filled[bucket / 64] |= UINT64_C(1) << bucket % 64;
    queue->filled_words[bucket / 4096] |= UINT64_C(1) << bucket / 64 % 64;
}

/* The first filled bucket at or after this one, round the ring, which must not be empty. */
static size_t next_filled(Queue *queue, size_t bucket) {
    /* A whole word's worth of buckets, so that the test below seldom fails. */
    uint64_t bits = queue->filled[bucket / 64] >> bucket % 64 |
                    queue->filled[((bucket + 64) & queue->mask) / 64] << 1 << (63 - bucket % 64);
    if (bits)
        return (bucket + __builtin_ctzll(bits)) & queue->mask;
    for (size_t word = bucket / 64 + 1;;) {
        word &= queue->mask / 64;
        bits = queue->filled_words[word / 64] >> word % 64;
        if (!bits) {
            word = (word | 63) + 1;
            continue;
        }
        word += __builtin_ctzll(bits);
        if (queue->filled[word])
            return 64 * word + __builtin_ctzll(queue->filled[word]);
        queue->filled_words[word / 64] ^= UINT64_C(1)
                                          << word % 64; /* cleared here, not by each pop */
    }
}

static void queue_reset(Queue *queue) {
    for (size_t group = 0; group <= queue->mask / 4096; group++)
        for (uint64_t *words = &queue->filled_words[group]; *words; *words &= *words - 1) {
            size_t word = 64 * group + __builtin_ctzll(*words);
            for (uint64_t *bits = &queue->filled[word]; *bits; *bits &= *bits - 1)
                queue->ring[64 * word + __builtin_ctzll(*bits)] = 0;
        }
    heap_reset(&queue->overflow);
    queue->now = queue->count = queue->free_chunk = 0;
    queue->pool_used = CHUNK_WORDS;
}

__attribute__((noinline)) static void add_free_chunk(Queue *queue) {
    if (queue->pool_used >= queue->pool_capacity) {
        queue->pool_capacity =
            queue->pool_capacity ? 2 * queue->pool_used : FIRST_CHUNKS * CHUNK_WORDS;
        /* Past 2^31 words the indices would wrap, so ask for what no machine has. */
        queue->pool =
            queue_reallocate(queue->pool, queue->pool_used >> 31 ? SIZE_MAX : queue->pool_capacity,
                             sizeof(uint64_t));
    }
    queue->free_chunk = queue->pool_used;
    queue->pool[queue->free_chunk] = 0;
    queue->pool_used += CHUNK_WORDS;
}

static void push_in_ring(Queue *queue, QueueEntry entry) {
    size_t bucket = entry.key & queue->mask;
    uint32_t top = queue->ring[bucket];
    /* With few entries, whether a bucket needs a chunk is a coin toss. So they all come this way,
     * where `needs` is a mask and not a branch. */
    if (top % CHUNK_WORDS * (queue->count / FEW_ENTRIES) == 0) {
        if (__builtin_expect(queue->free_chunk == 0, 0))
            add_free_chunk(queue);
        const uint32_t needs = -(uint32_t)(top % CHUNK_WORDS == 0), chunk = queue->free_chunk,
                       next_free = (uint32_t)queue->pool[chunk];
        queue->free_chunk = chunk ^ ((chunk ^ next_free) & needs);
        queue->pool[chunk] = next_free ^ ((next_free ^ top) & needs);
        top ^= (top ^ (chunk + 1)) & needs;
        note_filled(queue, bucket);
    }
    queue->pool[top] = entry.item;
    queue->ring[bucket] = top + 1;
    queue->count++;
}

static void double_ring(Queue *queue) {
    Queue old = *queue;
    allocate_ring(queue, 2 * (old.mask + 1));
    for (uint64_t key = old.now; key <= old.now + old.mask; key++)
        if ((queue->ring[key & queue->mask] = old.ring[key & old.mask]))
            note_filled(queue, key & queue->mask);
    free(old.ring);
    free(old.filled);
}

/* A larger ring pays only when it is kept busy, so it grows in step with the overflow. */
__attribute__((noinline)) static void push_beyond_ring(Queue *queue, QueueEntry entry) {
    heap_push(&queue->overflow, entry, 0);
    if (entry.key - queue->now < MOST_BUCKETS &&
        queue->overflow.end * 4096 > queue->mask + 16 * 4096)
        double_ring(queue);
}

static void queue_push(Queue *queue, QueueEntry entry) {
    if (__builtin_expect(entry.key - queue->now > queue->mask, 0))
        push_beyond_ring(queue, entry);
    else
        push_in_ring(queue, entry);
}

__attribute__((noinline)) static QueueEntry pop_overflow(Queue *queue) {
    return heap_pop(&queue->overflow);
}

/* Pops from the top chunk of a bucket. */
static size_t pop_chunk(Queue *queue, size_t bucket, uint64_t *items, size_t most) {
    uint32_t top = queue->ring[bucket], chunk = (top - 1) / CHUNK_WORDS * CHUNK_WORDS;
    size_t count = top - chunk - 1;
    if (count > most) {
        memcpy(items, queue->pool + top - most, most * sizeof *items);
        queue->ring[bucket] = top - most;
        return most;
    }
    /* Copying a whole chunk takes a few vector moves and no loop. But a vector load stalls on an
     * item that was only just stored, as happens when few are queued. */
    if (count <= 2) {
        items[0] = queue->pool[chunk + 1];
        items[count - 1] = queue->pool[chunk + count];
    } else if (most >= CHUNK_WORDS - 1) {
        memcpy(items, queue->pool + chunk + 1, (CHUNK_WORDS - 1) * sizeof *items);
    } else {
        memcpy(items, queue->pool + chunk + 1, count * sizeof *items);
    }
    queue->ring[bucket] = (uint32_t)queue->pool[chunk];
    queue->pool[chunk] = queue->free_chunk;
    queue->free_chunk = chunk;
    return count;
}

static size_t queue_pop_ties(Queue *queue, uint64_t *key, uint64_t *items, size_t most) {
    uint64_t least = HEAP_NO_KEY;
    size_t bucket = queue->now & queue->mask;
    if (__builtin_expect(queue->count > 0, 1)) {
        bucket = next_filled(queue, bucket);
        least = queue->now + ((bucket - queue->now) & queue->mask);
    }
    if (__builtin_expect(heap_least_key(&queue->overflow) <= least, 0)) {
        QueueEntry entry = pop_overflow(queue);
        *key = queue->now = entry.key;
        items[0] = entry.item;
        return 1;
    }
    *key = queue->now = least;
    size_t count = 0;
    do
        count += pop_chunk(queue, bucket, items + count, most - count);
    while (most >= CHUNK_WORDS && queue->ring[bucket] && count + CHUNK_WORDS - 1 <= most);
    queue->filled[bucket / 64] ^= (uint64_t)(queue->ring[bucket] == 0) << bucket % 64;
    queue->count -= count;
    return count;
}

static QueueEntry queue_pop(Queue *queue) {
    QueueEntry entry = {0, 0};
    queue_pop_ties(queue, &entry.key, &entry.item, 1);
    return entry;
}
