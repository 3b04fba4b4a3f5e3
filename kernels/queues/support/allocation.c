/* The allocation that queue.h promises. */
#include <mazebench/queue.h>

#include "core/memory.h"

void *queue_reallocate(void *block, size_t count, size_t size) {
    return memory_resize(block, count, size);
}

void *queue_allocate_zeroed(size_t count, size_t size) {
    return memory_zeroed(count, size);
}
