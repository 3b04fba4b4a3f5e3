/* The 8-ary heap: the keys of a node's children fill one cache line. */
#define HEAP_ARITY 8
#define HEAP_INDEXED 0
#include "dary_heap.h"

#define QUEUE_SUMMARY "implicit heap with eight children a node"
