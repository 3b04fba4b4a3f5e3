/* A* as a textbook gives it, one node at a time. Compiled with each queue.
 *
 * A closed node is never reopened, which loses nothing when the heuristic is consistent. Ties come
 * out in whatever order the queue gives them.
 */
#pragma once

#include "kernels/search/textbook/steps.h"

MAZEBENCH_LOOP __attribute__((aligned(64))) static void
textbook_astar(Textbook *shared, const Terminal *start, uint32_t last) {
    Textbook search = *shared; /* a copy can stay in registers */
    const Adjacency graph = search.graph.forward;

    for (const Anchor *anchor = start->anchors; anchor < start->anchors + start->anchor_count;
         anchor++) {
        textbook_improve(&search, anchor->node, anchor->cost, anchor->node);
        textbook_open(&search, anchor->node,
                      anchor->cost + textbook_estimate(&search, anchor->node));
    }
    while (!adapted_is_empty(search.queue)) {
        const QueueEntry least = textbook_pop(&search);
        const uint32_t node = (uint32_t)least.item;
        if (search.is_closed[node]) {
            textbook_skip_stale(&search);
            continue;
        }
        search.is_closed[node] = true;
        textbook_settle(&search, node, least.key);
        if (node == last)
            break;

        const uint64_t so_far = search.distance[node];
        for (uint32_t i = graph.first_out[node], end = graph.first_out[node + 1]; i < end; i++) {
            const NetworkArc arc = graph.arcs[i];
            const uint64_t distance = so_far + arc.cost;
            if (distance < search.distance[arc.head] && !search.is_closed[arc.head]) {
                textbook_improve(&search, arc.head, distance, node);
                textbook_open(&search, arc.head, distance + textbook_estimate(&search, arc.head));
            }
        }
    }
    *shared = search;
}
