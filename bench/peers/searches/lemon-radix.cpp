#include <lemon/radix_heap.h>

#define SEARCH_SUMMARY "LEMON's Dijkstra on its radix heap"
#define LEMON_INT_HEAP lemon::RadixHeap

#include "lemon.hpp"
