/* A queue's source, with the same operations whatever it claims. Valid C17 and C++17.
 *
 * Parameters, the same for a built-in queue and a user's:
 *   QUEUE_FILE    the queue's source, as a string
 *   QUEUE_NAME    the queue's name, as a string
 *   QUEUE_SOURCE  if defined, its path within the project
 *   QUEUE_SYMBOL  see adapted.h
 *   QUEUE_ALONE   if defined, there are no loops to join it to
 */
#include QUEUE_FILE // NOLINT(bugprone-suspicious-include)

#include <assert.h>

#include "kernels/queues/adapted.h"

#ifndef QUEUE_DECREASE_KEY
#define QUEUE_DECREASE_KEY 0
#endif
#ifndef QUEUE_REMOVES
#define QUEUE_REMOVES 0
#endif
#ifndef QUEUE_KEY_BITS
#define QUEUE_KEY_BITS 64
#endif
#ifndef QUEUE_DOUBLE_KEYS
#define QUEUE_DOUBLE_KEYS 0
#endif
#ifndef QUEUE_ITEM_BITS
#define QUEUE_ITEM_BITS 64
#endif
#ifndef QUEUE_SOURCE
#define QUEUE_SOURCE ""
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

#if QUEUE_KEY_BITS != 64 && (QUEUE_KEY_BITS != 32 || QUEUE_DOUBLE_KEYS)
#error "QUEUE_KEY_BITS must be 32 or 64, and a double has 64"
#elif QUEUE_ITEM_BITS != 0 && QUEUE_ITEM_BITS != 32 && QUEUE_ITEM_BITS != 64
#error "QUEUE_ITEM_BITS must be 0, 32 or 64"
#elif QUEUE_DECREASE_KEY && QUEUE_ITEM_BITS == 0
#error "QUEUE_DECREASE_KEY needs an item, to tell which entry was popped"
#elif QUEUE_REMOVES && !QUEUE_DECREASE_KEY
#error "QUEUE_REMOVES needs the ids that come with QUEUE_DECREASE_KEY"
#endif

#define MAZEBENCH_IS_WIDE (QUEUE_KEY_BITS == 64 && QUEUE_ITEM_BITS == 64 && !QUEUE_DOUBLE_KEYS)
#define MAZEBENCH_FORM {QUEUE_KEY_BITS, QUEUE_ITEM_BITS, QUEUE_DOUBLE_KEYS}
#define MAZEBENCH_MEMBER(name) ((QueueEntry *)0)->name

#if QUEUE_ITEM_BITS
#define MAZEBENCH_ITEM_FITS (8 * sizeof MAZEBENCH_MEMBER(item) == QUEUE_ITEM_BITS)
#else
#define MAZEBENCH_ITEM_FITS (sizeof(QueueEntry) == sizeof MAZEBENCH_MEMBER(key))
#endif
static_assert(8 * sizeof MAZEBENCH_MEMBER(key) == QUEUE_KEY_BITS && MAZEBENCH_ITEM_FITS &&
                  (__builtin_classify_type(MAZEBENCH_MEMBER(key)) ==
                   __builtin_classify_type(0.0)) == QUEUE_DOUBLE_KEYS,
              "define the form of an entry before the #include of mazebench/queue.h");

static inline QueueEntry mazebench_narrowed(struct MazebenchWideEntry wide) {
    QueueEntry entry;
    __builtin_memcpy(&entry.key, &wide.key, sizeof entry.key);
#if QUEUE_ITEM_BITS
    entry.item = (__typeof__(entry.item))wide.item;
#endif
    return entry;
}

static inline struct MazebenchWideEntry mazebench_widened(QueueEntry entry) {
    struct MazebenchWideEntry wide = {0, 0};
    __builtin_memcpy(&wide.key, &entry.key, sizeof entry.key);
#if QUEUE_ITEM_BITS
    wide.item = entry.item;
#endif
    return wide;
}

/* The loops inline the whole of an operation, so that no queue pays for a call that its rival does
 * not. GCC's flattening of them reaches across files by itself, and Clang's needs this. */
#ifdef __clang__
#define ADAPTED_INLINE __attribute__((flatten, always_inline))
#else
#define ADAPTED_INLINE
#endif

ADAPTED_INLINE bool adapted_has_decrease_key(void) {
    return QUEUE_DECREASE_KEY;
}

ADAPTED_INLINE bool adapted_removes(void) {
    return QUEUE_REMOVES;
}

ADAPTED_INLINE struct MazebenchQueueForm adapted_form(void) {
    const struct MazebenchQueueForm form = MAZEBENCH_FORM;
    return form;
}

ADAPTED_INLINE bool adapted_is_empty(const void *queue) {
    return queue_is_empty((const Queue *)queue);
}

ADAPTED_INLINE QueueOffer adapted_offer(void *queue, size_t id, struct MazebenchWideEntry entry) {
#if QUEUE_DECREASE_KEY
    return queue_offer((Queue *)queue, id, mazebench_narrowed(entry));
#else
    (void)id;
    queue_push((Queue *)queue, mazebench_narrowed(entry));
    return QUEUE_INSERTED;
#endif
}

ADAPTED_INLINE struct MazebenchWideEntry adapted_pop(void *queue) {
    return mazebench_widened(queue_pop((Queue *)queue));
}

ADAPTED_INLINE void adapted_remove(void *queue, size_t id) {
#if QUEUE_REMOVES
    queue_remove((Queue *)queue, id);
#else
    (void)queue;
    (void)id;
#endif
}

#if QUEUE_PEEKS
ADAPTED_INLINE static inline uint64_t mazebench_least_key(void *queue) {
    const __typeof__(MAZEBENCH_MEMBER(key)) key = queue_least_key((Queue *)queue);
    uint64_t bits = 0;
    __builtin_memcpy(&bits, &key, sizeof key);
    return bits;
}
#else
#define mazebench_least_key NULL
#endif

ADAPTED_INLINE size_t adapted_pop_ties(void *queue, uint64_t *key, uint64_t *items, size_t most) {
#if QUEUE_POPS_TIES && MAZEBENCH_IS_WIDE
    return queue_pop_ties((Queue *)queue, key, items, most);
#elif QUEUE_PEEKS
    size_t count = 0;
    struct MazebenchWideEntry entry;
    do {
        entry = adapted_pop(queue);
        items[count++] = entry.item;
    } while (count < most && !adapted_is_empty(queue) && mazebench_least_key(queue) == entry.key);
    *key = entry.key;
    return count;
#else
    (void)most;
    const struct MazebenchWideEntry entry = adapted_pop(queue);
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

// clang-format off
const struct MazebenchQueueType QUEUE_SYMBOL = {
    QUEUE_NAME, QUEUE_SUMMARY, QUEUE_PAPER, QUEUE_SOURCE, MAZEBENCH_FORM,
    QUEUE_MONOTONE, QUEUE_DECREASE_KEY, (QUEUE_POPS_TIES || QUEUE_PEEKS) && MAZEBENCH_IS_WIDE,
    QUEUE_ENTRY_BYTES,
    mazebench_create, mazebench_destroy, mazebench_reset,
    adapted_is_empty, adapted_offer, adapted_pop, QUEUE_REMOVES ? adapted_remove : NULL,
    mazebench_least_key, adapted_pop_ties,
#ifdef QUEUE_ALONE
    NULL, NULL,
#else
    replay_on_queue, &loops_of_queue,
#endif
};
// clang-format on
