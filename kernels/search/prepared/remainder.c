#include "kernels/search/prepared/remainder.h"

#include <string.h>

#include "core/parallel.h"
#include "kernels/graph/visits.h"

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

/* Returns whether every link goes both ways. */
static bool build_band(const Building *building, size_t index, LinkList *links) {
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
    unsigned ways = BOTH_WAYS;
    for (size_t i = 0; i < links->count; i++)
        ways &= links->at[i].ways;
    return ways == BOTH_WAYS;
}

static void build_bands(void *context) {
    Building *building = context;
    LinkList links = {0};
    LIST_RESERVE(links, 1);
    bool is_symmetric = true;
#pragma omp for schedule(guided) nowait
    for (size_t band = 0; band < remainder_bands(&building->graph); band++)
        is_symmetric &= build_band(building, band, &links);
    if (!is_symmetric)
        __atomic_store_n(&building->graph.is_symmetric, false, __ATOMIC_RELAXED);
    free(links.at);
}

Remainder remainder_build(uint32_t node_count, int threads, NodeMaker make, const void *context) {
    Building building = {{node_count, ALLOCATE(Remaining, node_count + 1),
                          ALLOCATE(Band, node_count / BAND_NODES + 1), .is_symmetric = true},
                         make,
                         context};
    parallel_team(threads, build_bands, &building);
    return building.graph;
}

static void append_arcs(const Graph *graph, uint32_t node, Direction direction, unsigned ways,
                        LinkList *links) {
    const ViewKind view = graph->view;
    if (view == VIEW_NETWORK) {
        const Adjacency *rows = &graph->adjacency[direction];
        for (uint32_t i = rows->first_out[node]; i < rows->first_out[node + 1]; i++)
            LIST_APPEND(*links, (Link){rows->arcs[i].head, NO_MIDDLE, ways, rows->arcs[i].cost});
        return;
    }
    VisitWord visits[2 * (8 + 1)];
    const VisitWord *end = list_successors(
        view, graph, direction, (Visit){0, view_arrival(view, node, 0)}, true, false, visits);
    FOR_EACH_VISIT (view, visit, visits, end)
        LIST_APPEND(*links,
                    (Link){visit_node(view, visit), NO_MIDDLE, ways, visit_read(view, visit).cost});
}

static void copy_node(const void *context, uint32_t node, Remaining *made, LinkList *links) {
    const Graph *graph = context;
    const bool is_two_way = maze_is_two_way(graph->maze);
    *made = (Remaining){node, .is_stale = true};
    if (!graph_has_node(graph, node))
        return;
    append_arcs(graph, node, FORWARD, is_two_way ? BOTH_WAYS : WAY_OUT, links);
    if (!is_two_way)
        append_arcs(graph, node, BACKWARD, WAY_IN, links);
}

Remainder remainder_of_graph(const Graph *graph, int threads) {
    return remainder_build(graph->id_count, threads, copy_node, graph);
}

uint64_t remainder_link_count(const Remainder *graph) {
    uint64_t count = 0;
    for (size_t band = 0; band < remainder_bands(graph); band++)
        count += graph->bands[band].first[band_end(graph, band) - band * BAND_NODES];
    return count;
}

void remainder_free(Remainder *graph) {
    for (size_t band = 0; band < remainder_bands(graph); band++)
        free(graph->bands[band].links);
    free(graph->bands);
    free(graph->nodes);
    *graph = (Remainder){0};
}
