/* One side of a best-first search: its tree, its queue and how it orders nodes. Valid C17 and
 * C++17. The loop that advances it is in best_first_loop.h. */
#pragma once

#include "kernels/search/heuristic.h"
#include "kernels/search/tree.h"

/* A node's key is `scale` times its cost g from the root, plus its potential. */
typedef enum {
    ORDER_COST,     /* g */
    ORDER_GOAL,     /* g + h(target) */
    ORDER_BALANCED, /* 2g + h(target) - h(root) */
    ORDER_CHOSEN,   /* scale 0, 1 or 2, with the user's heuristic, out of line */
    ORDER_ARCS      /* the number of arcs from the root */
} KeyOrder;

enum { FRONTIER_BATCH = 96, FRONTIER_ROUND = 16384 };

struct Frontier {
    SearchSetup setup;
    SearchTree tree;
    const QueueType *queue_type;
    void *queue;
    KeyOrder order;
    uint64_t scale;
    uint64_t target;
    Landmark root_place, target_place;

    uint64_t key;  /* of the arrivals in `ties` */
    WordList ties; /* a stack, which is drained before the queue */
    Successor *successors;
    uint64_t *settled; /* the arrivals settled in the last round */
    size_t settled_count;
    uint64_t settled_total;
    bool is_exhausted;
} __attribute__((aligned(128))); /* two threads' sides must not share a cache line */

/* `scale` matters to ORDER_CHOSEN alone. */
void frontier_create(Frontier *frontier, const SearchSetup *setup, Direction direction,
                     KeyOrder order, uint64_t scale, bool keeps_costs);
void frontier_destroy(Frontier *frontier);
void frontier_restart(Frontier *frontier, uint64_t root, uint64_t target);

/* Settles about `budget` nodes, at most FRONTIER_ROUND. Stops early at the target. */
void frontier_advance(Frontier *frontier, size_t budget);

/* Takes any one of the open arrivals, with its cost from the root. False when none is left. */
bool frontier_take_open(Frontier *frontier, Successor *open);

ALWAYS_INLINE uint64_t frontier_potential(ViewKind view, KeyOrder order, const Frontier *frontier,
                                          const Graph *graph, uint64_t node) {
    if (order == ORDER_COST || order == ORDER_ARCS)
        return 0;
    Landmark place = view_landmark(view, graph, node);
    if (order == ORDER_CHOSEN)
        return heuristic_estimate(&frontier->setup, place, frontier->target_place) -
               (frontier->scale == 2
                    ? heuristic_estimate(&frontier->setup, place, frontier->root_place)
                    : 0);
    return view_estimate(view, graph, place, frontier->target_place) -
           (order == ORDER_BALANCED ? view_estimate(view, graph, place, frontier->root_place) : 0);
}
