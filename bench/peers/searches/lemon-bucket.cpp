#include <lemon/bucket_heap.h>

#define SEARCH_SUMMARY "LEMON's Dijkstra on its bucket heap"
#define LEMON_INT_HEAP lemon::BucketHeap

#include "lemon.hpp"
