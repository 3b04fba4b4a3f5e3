/* The 4-ary heap, with an index for decrease-key. */
#define HEAP_ARITY 4
#define HEAP_INDEXED 1
#include "dary_heap.h"

#define QUEUE_SUMMARY "indexed 4-ary heap with decrease-key"
