// An entry for the libraries' heaps, which put the greatest first. Define QUEUE_DECREASE_KEY first.
#pragma once

#include <mazebench/queue.h>

struct LibraryEntry {
    QueueEntry entry;
#if QUEUE_DECREASE_KEY
    size_t id;
#endif

    bool operator<(const LibraryEntry &other) const {
        return entry.key > other.entry.key;
    }
};
