#include <boost/heap/fibonacci_heap.hpp>

#define QUEUE_DECREASE_KEY 1
#define QUEUE_SUMMARY "Boost.Heap's Fibonacci heap"
#include "library_entry.hpp"

using LibraryHeap = boost::heap::fibonacci_heap<LibraryEntry>;
#include "library_heap.hpp"
