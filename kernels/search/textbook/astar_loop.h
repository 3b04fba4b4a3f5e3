/* A* as a textbook gives it, one node at a time. Compiled with each queue.
 *
 * A closed node is never reopened, which loses nothing when the heuristic is consistent. Ties come
 * out in whatever order the queue gives them.
 */
#pragma once

#include "kernels/search/textbook/steps.h"

__attribute__((flatten, aligned(64))) static void textbook_astar(Textbook *shared, uint32_t start,
                                                                 uint32_t goal) {
    Textbook search = *shared; /* a copy can stay in registers */
    const Adjacency graph = search.graph.forward;

    textbook_improve(&search, start, 0, start);
    textbook_open(&search, start, textbook_estimate(&search, start));
    while (!adapted_is_empty(search.queue)) {
        const QueueEntry least = adapted_pop(search.queue);
        const uint32_t node = (uint32_t)least.item;
        if (search.is_closed[node]) {
            queue_note_stale((Queue *)search.queue, 1);
            continue;
        }
        search.is_closed[node] = true;
        textbook_settle(&search, node, least.key);
        if (node == goal)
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
