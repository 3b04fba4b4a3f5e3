/* The plainest binary heap, for references and file readers. It is never timed, and shares no
 * code with the queues that it checks. */
#pragma once

#include "core/memory.h"

/* Ordered by key, then by tie. */
typedef struct {
    uint64_t key, tie;
} PlainEntry;

typedef LIST(PlainEntry) PlainHeap;

void plain_heap_push(PlainHeap *heap, uint64_t key, uint64_t tie);
PlainEntry plain_heap_pop(PlainHeap *heap);
