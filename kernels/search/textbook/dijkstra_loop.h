/* Dijkstra's algorithm as a textbook gives it, one node at a time. Compiled with each queue. */
#pragma once

#include "kernels/search/textbook/steps.h"

MAZEBENCH_LOOP __attribute__((aligned(64))) static void
textbook_dijkstra(Textbook *shared, const Terminal *start, uint32_t last) {
    Textbook search = *shared; /* a copy can stay in registers */
    const Adjacency graph = search.graph.forward;

    for (const Anchor *anchor = start->anchors; anchor < start->anchors + start->anchor_count;
         anchor++) {
        textbook_improve(&search, anchor->node, anchor->cost, anchor->node);
        textbook_open(&search, anchor->node, anchor->cost);
    }
    while (!adapted_is_empty(search.queue)) {
        const QueueEntry least = textbook_pop(&search);
        const uint32_t node = (uint32_t)least.item;
        if (least.key > search.distance[node]) {
            textbook_skip_stale(&search);
            continue;
        }
        textbook_settle(&search, node, least.key);
        if (node == last)
            break;

        for (uint32_t i = graph.first_out[node], end = graph.first_out[node + 1]; i < end; i++) {
            const NetworkArc arc = graph.arcs[i];
            const uint64_t distance = least.key + arc.cost;
            if (distance < search.distance[arc.head]) {
                textbook_improve(&search, arc.head, distance, node);
                textbook_open(&search, arc.head, distance);
            }
        }
    }
    *shared = search;
}
