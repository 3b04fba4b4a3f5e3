/* A queue that keeps only its last entry. A replay on it costs what the loop alone costs. */
#include <mazebench/queue.h>

#define QUEUE_DECREASE_KEY 1 /* so that the loop does not wait for a fresh name */
#define QUEUE_REMOVES 1
#define QUEUE_SUMMARY "the replay loop with no queue"

struct Queue {
    volatile uint64_t key, item;
};

static Queue *queue_create(size_t id_count) {
    (void)id_count;
    return queue_allocate_zeroed(1, sizeof(Queue));
}

static void queue_destroy(Queue *queue) {
    free(queue);
}

static void queue_reset(Queue *queue) {
    queue->key = 0;
}

static bool queue_is_empty(const Queue *queue) {
    return queue->key == 0;
}

static QueueOffer queue_offer(Queue *queue, size_t id, QueueEntry entry) {
    queue->key = entry.key;
    queue->item = id;
    return QUEUE_INSERTED;
}

static void queue_remove(Queue *queue, size_t id) {
    queue->item = id;
}

static QueueEntry queue_pop(Queue *queue) {
    return (QueueEntry){queue->key, queue->item};
}
