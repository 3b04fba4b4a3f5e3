/* What the spy's copy of the loop tells an observer. Valid C23 and C++23. */
#pragma once

#include "kernels/search/batched/frontier.h"

ALWAYS_INLINE void best_first_report(EventKind kind, const Frontier *frontier, Visit visit) {
    const Graph *graph = frontier->setup.graph;
    const NodeId node = view_node(graph->view, visit.arrival);
    uint64_t estimate = 0;
    if (frontier->order == ORDER_LANDMARKS)
        estimate = frontier_potential(graph->view, ORDER_LANDMARKS, frontier, graph, node);
    else if (frontier_is_guided(frontier->order))
        estimate = heuristic_estimate(&frontier->setup, view_position(graph->view, graph, node),
                                      frontier->target_position);
    observe(&frontier->setup, kind, frontier->tree.direction, node,
            frontier_key(graph->view, frontier->order, frontier, graph, visit),
            frontier->asked == ORDER_GREEDY ? UINT64_MAX : visit.cost, estimate);
}

/* How many of the batch on top of `ties` came out of the queue and were not settled. The settled
 * are in the order of the batch. */
static inline size_t best_first_count_stale(Frontier *frontier, WordList ties, size_t count,
                                            const Arrival *settled, const Arrival *end) {
    size_t stale = 0;
    for (size_t i = ties.count; i < lesser_of(ties.count + count, frontier->popped_ties); i++) {
        const bool was_settled = settled < end && *settled == ties.at[i];
        settled += was_settled;
        stale += !was_settled;
    }
    frontier->popped_ties = lesser_of(frontier->popped_ties, ties.count);
    return stale;
}
