#include "kernels/search/prepared/remainder.h"

#include <string.h>

#include "core/parallel.h"

static bool precedes(const Link *a, const Link *b) {
    return a->head != b->head   ? a->head < b->head
           : a->cost != b->cost ? a->cost < b->cost
                                : a->middle > b->middle;
}

static int compare_links(const void *a, const void *b) {
    return precedes(b, a) - precedes(a, b);
}

static void sort_links(Link *links, size_t count) {
    if (count > 64) {
        qsort(links, count, sizeof *links, compare_links);
        return;
    }
    for (size_t i = 1; i < count; i++) {
        const Link link = links[i];
        size_t hole = i;
        for (; hole > 0 && precedes(&link, &links[hole - 1]); hole--)
            links[hole] = links[hole - 1];
        links[hole] = link;
    }
}

/* Keeps the cheapest link to each neighbour in each direction. Returns how many that leaves. */
static size_t keep_cheapest(uint32_t node, Link *links, size_t count) {
    sort_links(links, count);
    size_t kept = 0;
    unsigned ways_taken = 0;
    for (size_t i = 0; i < count; i++) {
        Link link = links[i], *last = &links[kept - (kept > 0)];
        const bool is_parallel = kept > 0 && last->head == link.head;
        ways_taken = is_parallel ? ways_taken : 0;
        link.ways &= ~ways_taken;
        ways_taken |= link.ways;
        if (is_parallel && last->cost == link.cost && last->middle == link.middle)
            last->ways |= link.ways;
        else if (link.ways && link.head != node)
            links[kept++] = link;
    }
    return kept;
}

typedef struct {
    Remainder graph;
    NodeMaker make;
    const void *context;
} Building;

static void build_band(const Building *building, size_t index, LinkList *links) {
    const Remainder *graph = &building->graph;
    Band *band = &graph->bands[index];
    links->count = band->first[0] = 0;
    for (uint32_t node = index * BAND_NODES; node < band_end(graph, index); node++) {
        const size_t first = links->count;
        building->make(building->context, node, &graph->nodes[node], links);
        links->count = first + keep_cheapest(node, links->at + first, links->count - first);
        band->first[node % BAND_NODES + 1] = links->count;
    }
    band->links = memcpy(ALLOCATE(Link, links->count + 1), links->at, links->count * sizeof(Link));
}

static void build_bands(void *context) {
    Building *building = context;
    Remainder *graph = &building->graph;
    LinkList links = {};
    LIST_RESERVE(links, 1);
    uint64_t count = 0, cost_bits = 0, ways = BOTH_WAYS;
#pragma omp for schedule(guided) nowait
    for (size_t band = 0; band < remainder_bands(graph); band++) {
        build_band(building, band, &links);
        count += links.count;
        for (size_t i = 0; i < links.count; i++) {
            ways &= links.at[i].ways;
            cost_bits |= links.at[i].cost;
        }
    }
    __atomic_fetch_add(&graph->link_count, count, __ATOMIC_RELAXED);
    __atomic_fetch_or(&graph->cost_bits, cost_bits, __ATOMIC_RELAXED);
    if (ways != BOTH_WAYS)
        __atomic_store_n(&graph->is_symmetric, false, __ATOMIC_RELAXED);
    free(links.at);
}

Remainder remainder_build(uint32_t node_count, int threads, NodeMaker make, const void *context) {
    Building building = {{node_count, ALLOCATE(Remaining, node_count + 1),
                          ALLOCATE(Band, node_count / BAND_NODES + 1), .is_symmetric = true},
                         make,
                         context};
    parallel_team(node_count <= BAND_NODES ? 1 : threads, build_bands, &building);
    return building.graph;
}

void remainder_free(Remainder *graph) {
    for (size_t band = 0; band < remainder_bands(graph); band++)
        free(graph->bands[band].links);
    free(graph->bands);
    free(graph->nodes);
    *graph = (Remainder){};
}
