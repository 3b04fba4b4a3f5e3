/* Included after a queue's source. Gives every queue the same operations, whatever it claims. */
#pragma once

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

/* Inlines the whole of an operation, so that no queue pays for a call that its rival does not. */
#define ADAPTED_INLINE ALWAYS_INLINE __attribute__((flatten))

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

#if QUEUE_PEEKS
ADAPTED_INLINE uint64_t adapted_least_key(void *queue) {
    return queue_least_key((Queue *)queue);
}
#endif

ADAPTED_INLINE size_t adapted_pop_ties(void *queue, uint64_t *key, uint64_t *items, size_t most) {
#if QUEUE_POPS_TIES
    return queue_pop_ties((Queue *)queue, key, items, most);
#elif QUEUE_PEEKS
    size_t count = 0;
    QueueEntry entry;
    do {
        entry = adapted_pop(queue);
        items[count++] = entry.item;
    } while (count < most && !adapted_is_empty(queue) && adapted_least_key(queue) == entry.key);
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

/* The same for the descriptor, which must not point to a function that is always inlined. */
static void *described_create(size_t id_count) {
    return queue_create(id_count);
}

static void described_destroy(void *queue) {
    queue_destroy((Queue *)queue);
}

static void described_reset(void *queue) {
    queue_reset((Queue *)queue);
}

static bool described_is_empty(const void *queue) {
    return adapted_is_empty(queue);
}

static QueueOffer described_offer(void *queue, size_t id, QueueEntry entry) {
    return adapted_offer(queue, id, entry);
}

static QueueEntry described_pop(void *queue) {
    return adapted_pop(queue);
}

static size_t described_pop_ties(void *queue, uint64_t *key, uint64_t *items, size_t most) {
    return adapted_pop_ties(queue, key, items, most);
}

#if QUEUE_PEEKS
static uint64_t described_least_key(void *queue) {
    return adapted_least_key(queue);
}
#else
#define described_least_key NULL
#endif
