// A K-ary heap in C++. Enter the one file several times to sweep K:
//
//     mazebench run --queue './example_heap.cpp:name=K2,-DK=2' --queue
//     './example_heap.cpp:name=K8,-DK=8'
//
// A Queue may as well hold any library's heap; CXXFLAGS and LDLIBS reach the compiler.
#include <algorithm>
#include <mazebench/queue.h>
#include <vector>

#ifndef K
#define K 4
#endif

struct Queue {
    std::vector<QueueEntry> entries; // the children of entry i start at K * i + 1
};

static Queue *queue_create(size_t /*id_count*/) {
    return new Queue;
}

static void queue_destroy(Queue *queue) {
    delete queue;
}

static void queue_reset(Queue *queue) {
    queue->entries.clear();
}

static bool queue_is_empty(const Queue *queue) {
    return queue->entries.empty();
}

static void queue_push(Queue *queue, QueueEntry entry) {
    auto &entries = queue->entries;
    size_t hole = entries.size();
    entries.emplace_back();
    for (; hole > 0 && entry.key < entries[(hole - 1) / K].key; hole = (hole - 1) / K)
        entries[hole] = entries[(hole - 1) / K];
    entries[hole] = entry;
}

static QueueEntry queue_pop(Queue *queue) {
    auto &entries = queue->entries;
    const QueueEntry least = entries.front(), last = entries.back();
    QueueEntry *hole = entries.data(), *const end = &entries.back();
    for (size_t first = 1; first < entries.size() - 1; first = K * (hole - entries.data()) + 1) {
        QueueEntry *child = std::min_element(
            &entries[first], &entries[first] + std::min<size_t>(K, end - &entries[first]),
            [](QueueEntry a, QueueEntry b) { return a.key < b.key; });
        if (last.key <= child->key)
            break;
        *hole = *child;
        hole = child;
    }
    *hole = last;
    entries.pop_back();
    return least;
}

// Optional. It lets the searches take the entries that tie as one batch.
#define QUEUE_PEEKS 1

static uint64_t queue_least_key(const Queue *queue) {
    return queue->entries.front().key;
}
