// The standard library's heap with keys that are doubles, as an event simulator might have it:
//
//     mazebench run --queue ./example_heap_double.cpp
//
// The two macros come before the #include, and set the types in a QueueEntry.
#define QUEUE_DOUBLE_KEYS 1
#define QUEUE_ITEM_BITS 32
#include <mazebench/queue.h>
#include <queue>
#include <vector>

struct Later {
    bool operator()(const QueueEntry &a, const QueueEntry &b) const {
        return a.key > b.key;
    }
};

struct Queue {
    std::priority_queue<QueueEntry, std::vector<QueueEntry>, Later> events;
};

static Queue *queue_create(size_t /*id_count*/) {
    return new Queue;
}

static void queue_destroy(Queue *queue) {
    delete queue;
}

static void queue_reset(Queue *queue) {
    queue->events = {};
}

static bool queue_is_empty(const Queue *queue) {
    return queue->events.empty();
}

static void queue_push(Queue *queue, QueueEntry entry) {
    queue->events.push(entry);
}

static QueueEntry queue_pop(Queue *queue) {
    const QueueEntry next = queue->events.top();
    queue->events.pop();
    return next;
}
