/* The binary heap, with an index for decrease-key. */
#define HEAP_ARITY 2
#define HEAP_INDEXED 1
#include "dary_heap.h"

#define QUEUE_SUMMARY "indexed binary heap with decrease-key"
