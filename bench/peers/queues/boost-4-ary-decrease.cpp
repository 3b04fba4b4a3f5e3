#include <boost/heap/d_ary_heap.hpp>

#define QUEUE_DECREASE_KEY 1
#define QUEUE_SUMMARY "Boost.Heap's mutable 4-ary heap"
#include "library_entry.hpp"

using LibraryHeap =
    boost::heap::d_ary_heap<LibraryEntry, boost::heap::arity<4>, boost::heap::mutable_<true>>;
#include "library_heap.hpp"
