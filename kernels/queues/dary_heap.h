/* The d-ary heaps as queues. Takes the parameters of heap_sift.h.
 *
 * Push and decrease-key are O(log n / log d); pop is O(d log n / log d).
 */
#pragma once

#include "heap_sift.h"

#define QUEUE_DECREASE_KEY HEAP_INDEXED
#define QUEUE_REMOVES HEAP_INDEXED
#define QUEUE_PEEKS 1
#define QUEUE_ENTRY_BYTES                                                                          \
    (sizeof(KeyBits) + HAS_ITEMS * sizeof(Item) + HEAP_INDEXED * sizeof(size_t))
#define QUEUE_PAPER                                                                                \
    (HEAP_ARITY == 2 ? "Williams, Algorithm 232: Heapsort, Communications of the ACM 7(6) (1964)"  \
                     : "Johnson, Priority queues with update and finding minimum spanning trees, " \
                       "Information Processing Letters 4(3) (1975)")

struct Queue {
    DaryHeap heap;
};

static Queue *queue_create(size_t id_count) {
    Queue *queue = queue_allocate_zeroed(1, sizeof *queue);
    heap_create(&queue->heap, id_count);
    return queue;
}

static void queue_destroy(Queue *queue) {
    heap_destroy(&queue->heap);
    free(queue);
}

static void queue_reset(Queue *queue) {
    heap_reset(&queue->heap);
}

static bool queue_is_empty(const Queue *queue) {
    return heap_is_empty(&queue->heap);
}

#if HEAP_INDEXED
static QueueOffer queue_offer(Queue *queue, size_t id, QueueEntry entry) {
    size_t place = queue->heap.places[id];
    if (place == 0) {
        heap_push(&queue->heap, entry, id);
        return QUEUE_INSERTED;
    }
    if (key_bits(entry) >= queue->heap.keys[place])
        return QUEUE_KEPT;
    heap_rise(&queue->heap, place, entry, id);
    return QUEUE_DECREASED;
}

static void queue_remove(Queue *queue, size_t id) {
    heap_take(&queue->heap, queue->heap.places[id]);
}
#else
static void queue_push(Queue *queue, QueueEntry entry) {
    heap_push(&queue->heap, entry, 0);
}
#endif

static QueueEntry queue_pop(Queue *queue) {
    return heap_pop(&queue->heap);
}

static Key queue_least_key(const Queue *queue) {
    return key_from_bits(heap_least_key(&queue->heap));
}
