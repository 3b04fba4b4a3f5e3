/* The contract between mazebench and a priority queue, built in or your own.
 *
 * A queue is one file. It includes this header, defines `struct Queue` and these functions, and
 * is compiled together with the searches, which inline it.
 *
 *   static Queue *queue_create(size_t id_count);   an empty queue
 *   static void queue_destroy(Queue *queue);
 *   static void queue_reset(Queue *queue);         drop every entry, to be used again
 *   static bool queue_is_empty(const Queue *queue);
 *   static void queue_push(Queue *queue, QueueEntry entry);
 *   static QueueEntry queue_pop(Queue *queue);     of the least key; never called when empty
 *
 * Entries of equal key may come out in any order. A queue must grow as needed. Two may be in use
 * at once, on two threads, so keep all state in the struct.
 *
 * An entry is a 64-bit key and a 64-bit item. For another form, define these before the #include:
 *
 * QUEUE_KEY_BITS 32, or QUEUE_DOUBLE_KEYS 1   A double is never negative or NaN.
 * QUEUE_ITEM_BITS 32, or 0                    With 0, an entry is its key alone.
 *
 * Such a queue runs on traces and in the textbook searches, wherever its entries fit. The tuned
 * searches need all 128 bits.
 *
 * Define any of these macros anywhere in the file, as 1, to claim more:
 *
 * QUEUE_DECREASE_KEY  In place of queue_push, define
 *       static QueueOffer queue_offer(Queue *queue, size_t id, QueueEntry entry);
 *     where id is below id_count. If the id is not queued, insert the entry. If it is, and the new
 *     key is lower, replace its key and item. The queue keeps its own index of ids; an id may be
 *     offered again once it is popped. Without this, searches push duplicates and skip stale ones.
 *
 * QUEUE_REMOVES  With QUEUE_DECREASE_KEY, also define
 *       static void queue_remove(Queue *queue, size_t id);   the id is queued
 *     Without this, an entry that a trace cancels stays queued, and is skipped when it is popped.
 *
 * QUEUE_MONOTONE  The queue needs every key to be at least the last key popped (0 after a reset).
 *     Workloads that break that rule are marked as not applicable.
 *
 * QUEUE_PEEKS  Also define
 *       static uint64_t queue_least_key(Queue *queue);   or your key's type; never when empty
 *     The tuned searches then pop the entries that tie as one batch, and overlap their cache
 *     misses. Looking is not popping: a monotone queue must still accept keys below the one that
 *     it showed.
 *
 * QUEUE_POPS_TIES  For a queue that has a quicker way to a batch than popping while equal, define
 *       static size_t queue_pop_ties(Queue *queue, uint64_t *key, uint64_t *items, size_t most);
 *     which pops from 1 to `most` entries of the least key and returns how many.
 *
 * A queue that claims neither of the last two is popped one entry at a time, and so are its rivals.
 *
 * For the tables, QUEUE_ENTRY_BYTES is the size of a stored entry (a QueueEntry unless you say),
 * and QUEUE_SUMMARY and QUEUE_PAPER are strings. Memory from malloc or new is counted, on any
 * thread, and so is static storage. A queue that calls mmap has its memory shown as unknown, and
 * one that leaks is not timed.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

typedef struct Queue Queue;

struct MazebenchWideEntry {
    uint64_t key;  /* below 2^63 */
    uint64_t item; /* opaque: all 64 bits must come back */
};

#if !defined(QUEUE_KEY_BITS) && !defined(QUEUE_DOUBLE_KEYS) && !defined(QUEUE_ITEM_BITS)
typedef struct MazebenchWideEntry QueueEntry;
#else
typedef struct {
#if QUEUE_DOUBLE_KEYS
    double key;
#elif QUEUE_KEY_BITS == 32
    uint32_t key;
#else
    uint64_t key;
#endif
#if !defined(QUEUE_ITEM_BITS) || QUEUE_ITEM_BITS == 64
    uint64_t item;
#elif QUEUE_ITEM_BITS == 32
    uint32_t item;
#endif
} QueueEntry;
#endif

typedef enum { QUEUE_INSERTED, QUEUE_DECREASED, QUEUE_KEPT } QueueOffer;

#ifdef __cplusplus
extern "C" {
#endif
/* realloc and calloc for arrays, which report a lack of memory and so never return NULL. */
__attribute__((returns_nonnull, visibility("default"))) void *
queue_reallocate(void *block, size_t count, size_t size);
__attribute__((returns_nonnull, visibility("default"))) void *queue_allocate_zeroed(size_t count,
                                                                                    size_t size);
#ifdef __cplusplus
}
#endif

/* A growable array of entries, for queues that want one. Zeroed, it is empty; free() its `at`. */
typedef struct {
    QueueEntry *at;
    size_t count, capacity;
} QueueArray;

static inline void queue_array_reserve(QueueArray *array, size_t extra) {
    if (__builtin_expect(array->count + extra > array->capacity, 0)) {
        array->capacity = array->count + extra > 2 * array->capacity ? array->count + extra + 15
                                                                     : 2 * array->capacity;
        array->at = (QueueEntry *)queue_reallocate(array->at, array->capacity, sizeof(QueueEntry));
    }
}

static inline void queue_array_append(QueueArray *array, QueueEntry entry) {
    queue_array_reserve(array, 1);
    array->at[array->count++] = entry;
}
