/* What the textbook searches share: the graph as compressed sparse rows, a distance and a parent
 * for each node, and a queue. It is the loop that a user's own program most likely has, so a queue
 * sees the same pushes here as there. Valid C23 and C++23. */
#pragma once

#include "kernels/search/heuristic.h"

#define TEXTBOOK_UNREACHED UINT64_MAX

typedef struct {
    SearchSetup setup;
    Network graph; /* borrowed */
    const QueueType *queue_type;
    void *queue;

    uint64_t *distance;
    uint32_t *parent;
    bool *is_closed; /* for A* alone */

    uint32_t *reached; /* the nodes that the next query must clear */
    size_t reached_count;
    uint64_t settled_count;
    bool has_lost_a_key; /* that was too large for the queue */

    NodePosition goal_position;
    bool has_native_heuristic;
} Textbook;

/* Records a shorter way to a node. */
static inline void textbook_improve(Textbook *search, uint32_t node, uint64_t distance,
                                    uint32_t parent) {
    search->reached[search->reached_count] = node;
    search->reached_count += search->distance[node] == TEXTBOOK_UNREACHED;
    search->distance[node] = distance;
    search->parent[node] = parent;
}

/* The heuristic's estimate of the cost from a node to the goal. */
static inline uint64_t textbook_estimate(const Textbook *search, uint32_t node) {
    const Graph *graph = search->setup.graph;
    const NodePosition place = {search->graph.coordinates[node].x,
                                search->graph.coordinates[node].y};
    return search->has_native_heuristic
               ? view_estimate(graph->view, graph, place, search->goal_position)
               : heuristic_estimate(&search->setup, place, search->goal_position);
}
