#include <boost/heap/d_ary_heap.hpp>

#define QUEUE_DECREASE_KEY 0
#define QUEUE_SUMMARY "Boost.Heap's 4-ary heap"
#include "library_entry.hpp"

using LibraryHeap = boost::heap::d_ary_heap<LibraryEntry, boost::heap::arity<4>>;
#include "library_heap.hpp"
