/* A queue's source, with the same operations whatever it claims. Valid C17 and C++17.
 *
 * Parameters, the same for a built-in queue and a user's:
 *   QUEUE_FILE    the queue's source, as a string
 *   QUEUE_NAME    the queue's name, as a string
 *   QUEUE_SYMBOL  see adapted.h
 *   QUEUE_ALONE   if defined, there are no loops to join it to
 */
#include <mazebench/queue.h>

#include QUEUE_FILE // NOLINT(bugprone-suspicious-include)

#include "kernels/queues/adapted.h"

#ifndef QUEUE_DECREASE_KEY
#define QUEUE_DECREASE_KEY 0
#endif
#ifndef QUEUE_MONOTONE
#define QUEUE_MONOTONE 0
#endif
#ifndef QUEUE_PEEKS
#define QUEUE_PEEKS 0
#endif
#ifndef QUEUE_POPS_TIES
#define QUEUE_POPS_TIES 0
#endif
#ifndef QUEUE_ENTRY_BYTES
#define QUEUE_ENTRY_BYTES sizeof(QueueEntry)
#endif
#ifndef QUEUE_SUMMARY
#define QUEUE_SUMMARY ""
#endif
#ifndef QUEUE_PAPER
#define QUEUE_PAPER ""
#endif

/* Inlines the whole of an operation, so that no queue pays for a call that its rival does not. The
 * loops are flattened too, which in GCC reaches across files and in Clang does not. */
#ifdef __clang__
#define ADAPTED_INLINE __attribute__((flatten, always_inline))
#else
#define ADAPTED_INLINE __attribute__((flatten))
#endif

ADAPTED_INLINE bool adapted_has_decrease_key(void) {
    return QUEUE_DECREASE_KEY;
}

ADAPTED_INLINE bool adapted_is_empty(const void *queue) {
    return queue_is_empty((const Queue *)queue);
}

ADAPTED_INLINE QueueOffer adapted_offer(void *queue, size_t id, QueueEntry entry) {
#if QUEUE_DECREASE_KEY
    return queue_offer((Queue *)queue, id, entry);
#else
    (void)id;
    queue_push((Queue *)queue, entry);
    return QUEUE_INSERTED;
#endif
}

ADAPTED_INLINE QueueEntry adapted_pop(void *queue) {
    return queue_pop((Queue *)queue);
}

ADAPTED_INLINE size_t adapted_pop_ties(void *queue, uint64_t *key, uint64_t *items, size_t most) {
#if QUEUE_POPS_TIES
    return queue_pop_ties((Queue *)queue, key, items, most);
#elif QUEUE_PEEKS
    size_t count = 0;
    QueueEntry entry;
    do {
        entry = adapted_pop(queue);
        items[count++] = entry.item;
    } while (count < most && !adapted_is_empty(queue) &&
             queue_least_key((Queue *)queue) == entry.key);
    *key = entry.key;
    return count;
#else
    (void)most;
    const QueueEntry entry = adapted_pop(queue);
    *key = entry.key;
    items[0] = entry.item;
    return 1;
#endif
}

static void *mazebench_create(size_t id_count) {
    return queue_create(id_count);
}

static void mazebench_destroy(void *queue) {
    queue_destroy((Queue *)queue);
}

static void mazebench_reset(void *queue) {
    queue_reset((Queue *)queue);
}

#if QUEUE_PEEKS
static uint64_t mazebench_least_key(void *queue) {
    return queue_least_key((Queue *)queue);
}
#else
#define mazebench_least_key NULL
#endif

// clang-format off
const struct MazebenchQueueType QUEUE_SYMBOL = {
    QUEUE_NAME, QUEUE_SUMMARY, QUEUE_PAPER,
    QUEUE_MONOTONE, QUEUE_DECREASE_KEY, QUEUE_POPS_TIES || QUEUE_PEEKS, QUEUE_ENTRY_BYTES,
    mazebench_create, mazebench_destroy, mazebench_reset,
    adapted_is_empty, adapted_offer, adapted_pop, mazebench_least_key, adapted_pop_ties,
#ifdef QUEUE_ALONE
    NULL, NULL,
#else
    replay_on_queue, &loops_of_queue,
#endif
};
// clang-format on
