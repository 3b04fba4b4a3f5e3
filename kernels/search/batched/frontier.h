/* One side of a best-first search: its tree, its queue and how it orders nodes. Valid C23 and
 * C++23. The loop that advances it is in best_first_loop.h. */
#pragma once

#include "kernels/search/cost_cache.h"
#include "kernels/search/heuristic.h"
#include "kernels/search/prepared/landmark_table.h"
#include "kernels/search/tree.h"

/* What a node's key is, given its cost g from the root and the heuristic h. */
typedef enum {
    ORDER_COST,      /* g */
    ORDER_GOAL,      /* g + h(target) */
    ORDER_LANDMARKS, /* the same, with h from the table of landmarks that is the setup's index */
    ORDER_BALANCED,  /* 2g + h(target) - h(root) */
    ORDER_GREEDY,    /* h(target) */
    ORDER_ARCS,      /* the number of arcs from the root */
    ORDER_CHOSEN     /* one copy of the loop for all the rest: it reads `asked`, and calls h */
} KeyOrder;

enum { FRONTIER_BATCH = 128, FRONTIER_MOST_TIES = 4096, FRONTIER_ROUND = 16384 };

typedef struct {
    SearchSetup setup;
    SearchTree tree;
    const QueueType *queue_type;
    void *queue;
    KeyOrder asked;
    KeyOrder order;       /* `asked`, if the loop has a copy for that with this heuristic */
    uint64_t cost_weight; /* of `asked` */
    NodeId targets[2];    /* it stops once either is settled */
    NodePosition root_position, target_position;
    LandmarkTable landmarks;
    LandmarkRow target_row;

    uint64_t key;       /* of the arrivals in `ties` */
    WordList ties;      /* a stack, which is drained before the queue */
    size_t most_popped; /* at once */
    size_t popped_ties; /* for the spy: how many at the bottom of the stack came from the queue */

    CostCache offered;

    /* One allocation, which `successors` owns. */
    VisitWord *successors;   /* the visits on from one batch */
    QueueEntry *later;       /* those of them that do not tie */
    Arrival *settled;        /* the arrivals settled in the last round */
    uint64_t *settled_costs; /* theirs, unless they carry them or the order is towards a goal */

    size_t settled_count;
    uint64_t settled_total;
    bool is_exhausted;
} __attribute__((aligned(128))) Frontier; /* two threads' sides must not share a cache line */

void frontier_create(Frontier *frontier, const SearchSetup *setup, Direction direction,
                     KeyOrder asked);
void frontier_destroy(Frontier *frontier);

/* With no target, it goes on until it is exhausted. */
void frontier_restart(Frontier *frontier, const Terminal *root, const Terminal *target);

/* Settles about `budget` nodes, at most FRONTIER_ROUND. Stops early at the target. */
void frontier_advance(Frontier *frontier, size_t budget);

/* Empties the frontier into a list of its open visits and those settled in the last round. */
void frontier_take_edge(Frontier *frontier, Visits *edge);

/* A search in order of cost has one target, and its loop is spared the second look. */
ALWAYS_INLINE bool frontier_has_arrived(KeyOrder order, const Frontier *frontier,
                                        const SearchTree *tree) {
    const bool may_have_two = order == ORDER_ARCS || order == ORDER_CHOSEN;
    return tree->marks[frontier->targets[0]] || (may_have_two && tree->marks[frontier->targets[1]]);
}

ALWAYS_INLINE bool frontier_is_guided(KeyOrder order) {
    return order != ORDER_COST && order != ORDER_ARCS;
}

ALWAYS_INLINE bool frontier_seeks_goal(KeyOrder order) {
    return order == ORDER_GOAL || order == ORDER_LANDMARKS;
}

static inline Visit frontier_settled_visit(const Frontier *frontier, size_t index) {
    if (frontier->setup.graph->view == VIEW_PACKED)
        return visit_read(VIEW_PACKED, &frontier->settled[index]);
    Visit visit = {frontier->settled_costs[index], frontier->settled[index]};
    return visit;
}

/* Starts loading what frontier_potential() will read. */
ALWAYS_INLINE void frontier_prefetch_potential(ViewKind view, KeyOrder order,
                                               const Frontier *frontier, const Graph *graph,
                                               NodeId node) {
    if (order == ORDER_LANDMARKS)
        __builtin_prefetch(&frontier->landmarks.rows[node]);
    else if (frontier_is_guided(order))
        view_prefetch_position(view, graph, node);
}

/* With eight moves a pixel is offered by four neighbours, and seldom more cheaply than the first
 * time. Elsewhere duplicates are too few to be worth looking for. */
ALWAYS_INLINE bool frontier_remembers_offers(ViewKind view, KeyOrder order) {
    return view == VIEW_MOVES && order != ORDER_ARCS;
}

ALWAYS_INLINE uint64_t frontier_potential(ViewKind view, KeyOrder order, const Frontier *frontier,
                                          const Graph *graph, NodeId node) {
    if (!frontier_is_guided(order))
        return 0;
    /* On open ground the plain estimate is exact, and a pixel's position costs no load. */
    if (order == ORDER_LANDMARKS)
        return greater_of(landmark_bound(&frontier->landmarks, node, &frontier->target_row),
                          view == VIEW_BITMAP || view == VIEW_MOVES
                              ? view_estimate(view, graph, view_position(view, graph, node),
                                              frontier->target_position)
                              : 0);
    NodePosition place = view_position(view, graph, node);
    if (order == ORDER_CHOSEN)
        return heuristic_estimate(&frontier->setup, place, frontier->target_position) -
               (frontier->asked == ORDER_BALANCED
                    ? heuristic_estimate(&frontier->setup, place, frontier->root_position)
                    : 0);
    return view_estimate(view, graph, place, frontier->target_position) -
           (order == ORDER_BALANCED ? view_estimate(view, graph, place, frontier->root_position)
                                    : 0);
}

/* How many times a node's cost counts in its key. */
ALWAYS_INLINE uint64_t order_cost_weight(KeyOrder order) {
    return order == ORDER_GREEDY ? 0 : order == ORDER_BALANCED ? 2 : 1;
}

ALWAYS_INLINE uint64_t frontier_cost_weight(KeyOrder order, const Frontier *frontier) {
    return order == ORDER_CHOSEN ? frontier->cost_weight : order_cost_weight(order);
}

ALWAYS_INLINE uint64_t frontier_key(ViewKind view, KeyOrder order, const Frontier *frontier,
                                    const Graph *graph, Visit visit) {
    return frontier_cost_weight(order, frontier) * visit.cost +
           frontier_potential(view, order, frontier, graph, view_node(view, visit.arrival));
}

/* The visit that an entry of the queue stands for. Its cost means nothing in a greedy search. */
ALWAYS_INLINE Visit frontier_visit(ViewKind view, KeyOrder order, const Frontier *frontier,
                                   const Graph *graph, uint64_t key, uint64_t item) {
    if (view == VIEW_PACKED)
        return visit_read(view, &item);
    uint64_t weighted =
        key - frontier_potential(view, order, frontier, graph, view_node(view, item));
    Visit visit = {frontier_cost_weight(order, frontier) == 2 ? weighted / 2 : weighted, item};
    return visit;
}
