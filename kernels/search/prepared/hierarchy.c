/* A contraction hierarchy over the whole graph.
 *
 * Preparing takes the nodes out one by one, and adds shortcuts that keep the distances among the
 * rest. A shortest path then first climbs that order and then descends it, so a query searches only
 * upwards from its two ends.
 */
#include "kernels/search/built_in.h"
#include "kernels/search/prepared/climb.h"
#include "kernels/search/prepared/contraction.h"
#include "kernels/search/prepared/dead_ends.h"

typedef struct {
    Climb *climb;
    bool wants_only_lengths;
} HierarchySearch;

static void *prepare(const SearchSetup *setup) {
    const Graph *graph = setup->graph;
    const double links = graph->view == VIEW_NETWORK
                             ? 2.0 * graph->maze->network.arc_count
                             : (double)graph->node_count * (double)graph->most_arcs_at_once;
    Hierarchy *hierarchy = hierarchy_create(graph->id_count, links);
    const ContractionPlan plan = {setup->threads, graph->node_count,
                                  .summit_entries = graph->node_count};
    if (hierarchy &&
        hierarchy_contract(hierarchy, contract_dead_ends(hierarchy, graph, setup->threads), plan))
        return hierarchy;
    hierarchy_free(hierarchy);
    return nullptr;
}

static void release_index(void *hierarchy) {
    hierarchy_free(hierarchy);
}

static void *create(const SearchSetup *setup) {
    HierarchySearch *search = ALLOCATE(HierarchySearch, 1);
    *search =
        (HierarchySearch){climb_create(setup, setup->index, nullptr), setup->wants_only_lengths};
    return search;
}

static void destroy(void *search) {
    climb_destroy(((HierarchySearch *)search)->climb);
    free(search);
}

static void run(void *context, const Terminal *start, const Terminal *goal, Answer *answer) {
    const HierarchySearch *search = context;
    climb_restart(search->climb, (Query){start->point, goal->point});
    for (Direction side = FORWARD; side <= BACKWARD; side++) {
        const Terminal *end = side == FORWARD ? start : goal;
        for (unsigned i = 0; i < end->anchor_count; i++)
            climb_from(search->climb, side, end->anchors[i].node, end->anchors[i].cost);
    }
    if (climb_meet(search->climb, answer))
        answer->outcome = search->wants_only_lengths || climb_unpack(search->climb, &answer->path)
                              ? OUTCOME_FOUND
                              : OUTCOME_NO_MEMORY;
}

const Kernel hierarchy_kernel = {
    .name = "hierarchy",
    .summary = "a contraction hierarchy: prepares once, then searches only upwards from both ends",
    .paper = "Geisberger, Sanders, Schultes and Vetter, Exact routing in large road networks using "
             "contraction hierarchies, Transportation Science 46(3) (2012)",
    .is_complete = true,
    .optimal = PROMISE_ALWAYS,
    .searches_backward = true,
    .prepares_in_parallel = true,
    .prepare = prepare,
    .create = create,
    .run = run,
    .destroy = destroy,
    .release_index = release_index,
};
