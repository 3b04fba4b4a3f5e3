// A queue from any class with the interface of std::priority_queue.
//
// The including file defines LibraryHeap, on LibraryEntry. With QUEUE_DECREASE_KEY, it must be
// one of Boost.Heap's mutable heaps.
#pragma once

#include <vector>

struct Queue {
    LibraryHeap heap;
#if QUEUE_DECREASE_KEY
    std::vector<LibraryHeap::handle_type> handles; // reused, so that they stay in the cache
    std::vector<uint32_t> free_handles;
    uint32_t *handle_of = nullptr; // by id; 1 + the index
#endif
};

static Queue *queue_create([[maybe_unused]] size_t id_count) {
    auto *queue = new Queue;
#if QUEUE_DECREASE_KEY
    queue->handle_of = static_cast<uint32_t *>(queue_allocate_zeroed(id_count, sizeof(uint32_t)));
#endif
    return queue;
}

static bool queue_is_empty(const Queue *queue) {
    return queue->heap.empty();
}

#if QUEUE_DECREASE_KEY
static QueueOffer queue_offer(Queue *queue, size_t id, QueueEntry entry) {
    uint32_t &number = queue->handle_of[id];
    if (number) {
        auto handle = queue->handles[number - 1];
        if (entry.key >= (*handle).entry.key)
            return QUEUE_KEPT;
        queue->heap.increase(handle, {entry, id}); // a lesser key is a greater priority
        return QUEUE_DECREASED;
    }
    if (queue->free_handles.empty()) {
        queue->handles.emplace_back();
        queue->free_handles.push_back(queue->handles.size());
    }
    number = queue->free_handles.back();
    queue->free_handles.pop_back();
    queue->handles[number - 1] = queue->heap.push({entry, id});
    return QUEUE_INSERTED;
}

#define QUEUE_REMOVES 1

static void queue_remove(Queue *queue, size_t id) {
    queue->heap.erase(queue->handles[queue->handle_of[id] - 1]);
    queue->free_handles.push_back(queue->handle_of[id]);
    queue->handle_of[id] = 0;
}
#else
static void queue_push(Queue *queue, QueueEntry entry) {
    queue->heap.push({entry});
}
#endif

static QueueEntry queue_pop(Queue *queue) {
    const LibraryEntry least = queue->heap.top();
    queue->heap.pop();
#if QUEUE_DECREASE_KEY
    queue->free_handles.push_back(queue->handle_of[least.id]);
    queue->handle_of[least.id] = 0;
#endif
    return least.entry;
}

#define QUEUE_PEEKS 1
#define QUEUE_ENTRY_BYTES sizeof(LibraryEntry)

static uint64_t queue_least_key(const Queue *queue) {
    return queue->heap.top().entry.key;
}

static void queue_reset(Queue *queue) {
#if QUEUE_DECREASE_KEY
    while (!queue->heap.empty())
        queue_pop(queue);
#else
    queue->heap = LibraryHeap();
#endif
}

static void queue_destroy(Queue *queue) {
#if QUEUE_DECREASE_KEY
    queue_reset(queue); // Boost's destructors recurse as deep as the tree
    free(queue->handle_of);
#endif
    delete queue;
}
