#include "kernels/queues/support/plain_heap.h"

static bool comes_before(PlainEntry a, PlainEntry b) {
    return ((__uint128_t)a.key << 64 | a.tie) < ((__uint128_t)b.key << 64 | b.tie);
}

void plain_heap_push(PlainHeap *heap, uint64_t key, uint64_t tie) {
    PlainEntry entry = {key, tie};
    LIST_RESERVE(*heap, 1);
    size_t hole = heap->count++;
    for (; hole > 0 && comes_before(entry, heap->at[(hole - 1) / 2]); hole = (hole - 1) / 2)
        heap->at[hole] = heap->at[(hole - 1) / 2];
    heap->at[hole] = entry;
}

PlainEntry plain_heap_pop(PlainHeap *heap) {
    assert(heap->count > 0);
    PlainEntry least = heap->at[0], last = heap->at[--heap->count];
    size_t hole = 0;
    for (size_t child = 1; child < heap->count; hole = child, child = 2 * child + 1) {
        child += comes_before(heap->at[child + 1], heap->at[child]); /* at[count] is still `last` */
        if (!comes_before(heap->at[child], last))
            break;
        heap->at[hole] = heap->at[child];
    }
    heap->at[hole] = last;
    return least;
}
