/* The binary heap. */
#define HEAP_ARITY 2
#define HEAP_INDEXED 0
#include "dary_heap.h"

#define QUEUE_SUMMARY "implicit binary heap, sifted bottom-up"
