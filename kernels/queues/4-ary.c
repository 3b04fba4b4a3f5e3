/* The 4-ary heap: half as deep as a binary one. */
#define HEAP_ARITY 4
#define HEAP_INDEXED 0
#include "dary_heap.h"

#define QUEUE_SUMMARY "implicit heap with four children a node"
