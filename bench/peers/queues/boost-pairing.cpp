#include <boost/heap/pairing_heap.hpp>

#define QUEUE_DECREASE_KEY 1
#define QUEUE_SUMMARY "Boost.Heap's pairing heap"
#include "library_entry.hpp"

using LibraryHeap = boost::heap::pairing_heap<LibraryEntry>;
#include "library_heap.hpp"
