#include "kernels/search/prepared/summit.h"

#include "core/parallel.h"
#include "kernels/search/small_heap.h"

typedef struct {
    const Remainder *graph;
    Summit summit;
} Building;

static void fill_row(void *context, size_t start) {
    const Building *building = context;
    const Summit summit = building->summit;
    uint64_t *costs = summit.wide + start * summit.size;
    uint16_t *parents = summit.parents + start * summit.size;
    for (size_t node = 0; node < summit.size; node++)
        costs[node] = node == start ? 0 : UNREACHED;
    DaryHeap heap;
    heap_create(&heap, 0);
    for (heap_push(&heap, (QueueEntry){0, start}, 0); !heap_is_empty(&heap);) {
        const QueueEntry entry = heap_pop(&heap);
        if (entry.key > costs[entry.item])
            continue;
        FOR_EACH_LINK (link, remainder_links(building->graph, entry.item))
            if (entry.key + link->cost < costs[link->head] && link->ways & WAY_OUT) {
                costs[link->head] = entry.key + link->cost;
                parents[link->head] = entry.item;
                heap_push(&heap, (QueueEntry){costs[link->head], link->head}, 0);
            }
    }
    heap_destroy(&heap);
}

static void narrow_if_it_fits(Summit *summit) {
    const size_t entries = (size_t)summit->size * summit->size;
    uint32_t *narrow = ALLOCATE(uint32_t, entries);
    bool fits = true;
    for (size_t i = 0; i < entries; i++) {
        narrow[i] = lesser_of(summit->wide[i], UINT32_MAX);
        fits &= (summit->wide[i] < UINT32_MAX) | (summit->wide[i] == UNREACHED);
    }
    free(fits ? (void *)summit->wide : narrow);
    summit->wide = fits ? nullptr : summit->wide;
    summit->narrow = fits ? narrow : nullptr;
}

Summit summit_build(const Remainder *graph, int threads) {
    const size_t size = graph->node_count;
    Building building = {
        graph, {size, ALLOCATE(uint64_t, size *size), .parents = ALLOCATE(uint16_t, size *size)}};
    parallel_parts(threads, size, fill_row, &building);
    narrow_if_it_fits(&building.summit);
    return building.summit;
}

void summit_free(Summit *summit) {
    free(summit->wide);
    free(summit->narrow);
    free(summit->parents);
}
