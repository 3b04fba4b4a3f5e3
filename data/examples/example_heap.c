/* The plainest binary heap. Copy it, change it, and rank it:
 *
 *     mazebench run --queue ./example_heap.c
 *
 * mazebench/queue.h describes these functions, and what else a queue may offer.
 */
#include <mazebench/queue.h>

struct Queue {
    QueueEntry *entries; /* the children of entry i are 2i + 1 and 2i + 2 */
    size_t count, capacity;
};

static Queue *queue_create(size_t id_count) {
    (void)id_count; /* only a queue with decrease-key needs it */
    return queue_allocate_zeroed(1, sizeof(Queue));
}

static void queue_destroy(Queue *queue) {
    free(queue->entries);
    free(queue);
}

static void queue_reset(Queue *queue) {
    queue->count = 0;
}

static bool queue_is_empty(const Queue *queue) {
    return queue->count == 0;
}

static void queue_push(Queue *queue, QueueEntry entry) {
    if (queue->count == queue->capacity) {
        queue->capacity = 2 * queue->capacity + 64;
        queue->entries = queue_reallocate(queue->entries, queue->capacity, sizeof entry);
    }
    size_t hole = queue->count++;
    for (; hole > 0 && entry.key < queue->entries[(hole - 1) / 2].key; hole = (hole - 1) / 2)
        queue->entries[hole] = queue->entries[(hole - 1) / 2];
    queue->entries[hole] = entry;
}

static QueueEntry queue_pop(Queue *queue) {
    QueueEntry *entries = queue->entries, least = entries[0], last = entries[--queue->count];
    size_t hole = 0;
    for (size_t child = 1; child < queue->count; hole = child, child = 2 * child + 1) {
        if (child + 1 < queue->count && entries[child + 1].key < entries[child].key)
            child++;
        if (last.key <= entries[child].key)
            break;
        entries[hole] = entries[child];
    }
    entries[hole] = last;
    return least;
}

/* Optional. It lets the searches take the entries that tie as one batch. */
#define QUEUE_PEEKS 1

static uint64_t queue_least_key(const Queue *queue) {
    return queue->entries[0].key;
}
