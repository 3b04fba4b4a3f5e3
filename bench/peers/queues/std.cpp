#include <queue>

#define QUEUE_DECREASE_KEY 0
#define QUEUE_SUMMARY "the C++ standard library's binary heap"
#include "library_entry.hpp"

using LibraryHeap = std::priority_queue<LibraryEntry>;
#include "library_heap.hpp"
