/* The one loop behind Dijkstra, A*, their bidirectional forms and the blind searches. Compiled
 * with each queue, as loops_unit.c describes, for each view and order of keys.
 *
 * The textbook loop takes one node at a time, and stalls on its cache misses and mispredicted
 * branches. This one takes a batch of nodes that tie for the least key, which may be settled in
 * any order, and puts the whole batch through each stage in turn.
 */
#pragma once

#include "kernels/queues/adapted.h"
#include "kernels/search/batched/best_first_reports.h"

enum { BEST_FIRST_SMALL_BATCH = 24 };

/* Marks the arrivals that are the first at their nodes, and copies them to `out`. */
ALWAYS_INLINE Arrival *best_first_settle(ViewKind view, const SearchTree *tree,
                                         const Arrival *arrivals, size_t count, Arrival *out) {
    for (size_t i = 0; i < count; i++) {
        const Arrival arrival = arrivals[i];
        const NodeId node = view_node(view, arrival);
        uint8_t mark = tree->marks[node];
        tree->marks[node] = (uint8_t)pick_if(mark, mark, view_mark(view, arrival));
        *out = arrival;
        out += !mark;
    }
    return out;
}

/* Lists the successors of an arrival in the frontier's list of those settled. */
ALWAYS_INLINE VisitWord *best_first_expand(ViewKind view, KeyOrder order, const Frontier *frontier,
                                           const Graph *graph, const SearchTree *tree,
                                           const Arrival *settled, uint64_t key, VisitWord *out) {
    const Visit visit = frontier_visit(view, order, frontier, graph, key, *settled);
    if (view == VIEW_NETWORK)
        tree_mark(view, tree, visit.arrival);
    if (view != VIEW_PACKED && !frontier_seeks_goal(order))
        frontier->settled_costs[settled - frontier->settled] = visit.cost;

    VisitWord *end =
        list_successors(view, graph, tree->direction, visit,
                        view_node(view, visit.arrival) == tree->root, order == ORDER_ARCS, out);

    if (QUEUE_IS_SPY && frontier->setup.observer->on_event) {
        best_first_report(EVENT_SETTLE, frontier, visit);
        FOR_EACH_VISIT (view, next, out, end)
            if (!tree->marks[visit_node(view, next)])
                best_first_report(EVENT_OPEN, frontier, visit_read(view, next));
    }
    return end;
}

/* Drops the visits that can lead to nothing, without a branch, so that their loads overlap. */
ALWAYS_INLINE VisitWord *best_first_filter(ViewKind view, KeyOrder order, const Frontier *frontier,
                                           const Graph *graph, const SearchTree *tree,
                                           const VisitWord *end) {
    const CostCache offered = frontier->offered;
    VisitWord *kept = frontier->successors;
    FOR_EACH_VISIT (view, next, frontier->successors, end) {
        const Visit visit = visit_read(view, next);
        const NodeId node = view_node(view, visit.arrival);
        frontier_prefetch_potential(view, order, frontier, graph, node);
        view_prefetch_first_out(view, graph, tree->direction, node);
        bool is_useful = !tree->marks[node];
        if (frontier_remembers_offers(view, order))
            is_useful &= cost_cache_is_cheapest(offered, node, visit.cost);
        kept = visit_keep_if(view, is_useful, visit, kept);
    }
    return kept;
}

/* Offers the open successors to the queue. In a guided search, one that ties with the current key
 * goes on the loop's own stack, so that A* runs straight across an open room whatever the queue
 * does with ties. */
ALWAYS_INLINE void best_first_offer(ViewKind view, KeyOrder order, const Frontier *frontier,
                                    const Graph *graph, const SearchTree *tree, void *queue,
                                    uint64_t key, const VisitWord *end, bool is_narrow,
                                    WordList *ties) {
    const bool stacks_ties = frontier_cost_weight(order, frontier) > 0;
    QueueEntry *const first_later = frontier->later, *later = first_later;
    if (frontier_is_guided(order))
        LIST_RESERVE(*ties, end - frontier->successors);
    FOR_EACH_VISIT (view, next, frontier->successors, end) {
        const Visit visit = visit_read(view, next);
        const NodeId node = view_node(view, visit.arrival);
        if (UNLIKELY(tree->marks[node]))
            continue;
        view_prefetch(view, graph, tree->direction, node);
        if (is_narrow)
            view_prefetch_beside(view, graph, node, 4, frontier_is_guided(order));
        QueueEntry entry = {frontier_key(view, order, frontier, graph, visit), visit.arrival};
        if (!frontier_is_guided(order)) {
            adapted_offer(queue, node, entry);
            continue;
        }
        const bool is_tie = stacks_ties & (entry.key == key);
        ties->at[ties->count] = entry.item;
        ties->count += is_tie;
        *later = entry;
        later += !is_tie;
    }
    for (const QueueEntry *entry = first_later; entry < later; entry++)
        adapted_offer(queue, view_node(view, entry->item), *entry);
}

ALWAYS_INLINE void best_first_loop(ViewKind view, KeyOrder order, Frontier *frontier,
                                   size_t budget) {
    /* Copies, because a store to a mark could alias anything behind a pointer. */
    const Graph graph = *frontier->setup.graph;
    const SearchTree tree = frontier->tree;
    void *const queue = frontier->queue;
    WordList ties = frontier->ties;
    uint64_t key = frontier->key, *settled = frontier->settled;
    /* Where keys can fall, a successor may come before the rest of its batch. */
    const size_t most = order == ORDER_CHOSEN ? 1 : FRONTIER_BATCH;
    const size_t most_popped = frontier->most_popped;
    size_t unfetched = 0; /* the ties at the bottom of the stack, long out of the cache */

    while ((size_t)(settled - frontier->settled) < budget &&
           !frontier_has_arrived(order, frontier, &tree)) {
        const bool is_from_queue = ties.count == 0;
        if (is_from_queue) {
            if (UNLIKELY(adapted_is_empty(queue))) {
                frontier->is_exhausted = true;
                break;
            }
            unfetched = ties.count = adapted_pop_ties(queue, &key, ties.at, most_popped);
            if (QUEUE_IS_SPY)
                frontier->popped_ties = ties.count;
        }
        const size_t count = lesser_of(ties.count, most);
        ties.count -= count;

        const Arrival *const arrivals = ties.at + ties.count, *const first_settled = settled;
        VisitWord *end = frontier->successors;
        if (count <= BEST_FIRST_SMALL_BATCH) {
            /* Leaving a loop costs a misprediction, which a small batch should pay only once. */
            unfetched = 0;
            for (size_t i = 0; i < count; i++) {
                if (UNLIKELY(tree.marks[view_node(view, arrivals[i])]))
                    continue;
                tree_mark(view, &tree, *settled = arrivals[i]);
                end = best_first_expand(view, order, frontier, &graph, &tree, settled++, key, end);
            }
        } else {
            while (frontier_is_guided(order) && unfetched > 0 && unfetched + most > ties.count) {
                const NodeId node = view_node(view, ties.at[--unfetched]);
                view_prefetch(view, &graph, tree.direction, node);
                __builtin_prefetch(tree.marks + node);
            }
            settled = best_first_settle(view, &tree, arrivals, count, settled);
            for (const Arrival *arrival = first_settled; view == VIEW_NETWORK && arrival < settled;
                 arrival++)
                tree_prefetch_network_node(&tree, &graph, view_node(view, *arrival));
            for (const Arrival *arrival = first_settled; arrival < settled; arrival++)
                end = best_first_expand(view, order, frontier, &graph, &tree, arrival, key, end);
        }
        if (count > BEST_FIRST_SMALL_BATCH || frontier_remembers_offers(view, order))
            end = best_first_filter(view, order, frontier, &graph, &tree, end);
        if (QUEUE_IS_SPY)
            frontier->setup.observer->counts.stale_pops +=
                best_first_count_stale(frontier, ties, count, first_settled, settled);
        best_first_offer(view, order, frontier, &graph, &tree, queue, key, end,
                         count <= BEST_FIRST_SMALL_BATCH, &ties);
    }
    frontier->ties = ties;
    frontier->key = key;
    frontier->settled_count = settled - frontier->settled;
}

/* Each copy is a function of its own, with the queue inlined and the registers to itself. */
#define BEST_FIRST_COPY(name, view, order)                                                         \
    MAZEBENCH_LOOP __attribute__((noinline, aligned(64))) static void name(Frontier *frontier,     \
                                                                           size_t budget) {        \
        best_first_loop(view, order, frontier, budget);                                            \
    }

#define BEST_FIRST_COPIES(order)                                                                   \
    BEST_FIRST_COPY(order##_VIEW_BITMAP, VIEW_BITMAP, order)                                       \
    BEST_FIRST_COPY(order##_VIEW_MOVES, VIEW_MOVES, order)                                         \
    BEST_FIRST_COPY(order##_VIEW_PACKED, VIEW_PACKED, order)                                       \
    BEST_FIRST_COPY(order##_VIEW_WIDE, VIEW_WIDE, order)                                           \
    BEST_FIRST_COPY(order##_VIEW_NETWORK, VIEW_NETWORK, order)                                     \
    static void (*const order##_COPIES[])(Frontier *, size_t) = {                                  \
        order##_VIEW_BITMAP, order##_VIEW_MOVES, order##_VIEW_PACKED, order##_VIEW_WIDE,           \
        order##_VIEW_NETWORK};

#if QUEUE_IS_SPY
BEST_FIRST_COPY(best_first_advance, frontier->setup.graph->view, frontier->order)
#elif QUEUE_IS_BLIND
BEST_FIRST_COPIES(ORDER_ARCS)

static void best_first_advance(Frontier *frontier, size_t budget) {
    ORDER_ARCS_COPIES[frontier->setup.graph->view](frontier, budget);
}
#else
BEST_FIRST_COPIES(ORDER_COST)
BEST_FIRST_COPIES(ORDER_GOAL)
BEST_FIRST_COPIES(ORDER_BALANCED)
BEST_FIRST_COPY(best_first_packed_landmarks, VIEW_PACKED, ORDER_LANDMARKS)
BEST_FIRST_COPY(best_first_landmarks, frontier->setup.graph->view, ORDER_LANDMARKS)
BEST_FIRST_COPY(best_first_chosen, frontier->setup.graph->view, ORDER_CHOSEN)

static void best_first_advance(Frontier *frontier, size_t budget) {
    ViewKind view = frontier->setup.graph->view;
    if (!form_is_wide(adapted_form())) /* it never runs here, so its copies are dropped */
        return;
    if (frontier->order == ORDER_COST)
        ORDER_COST_COPIES[view](frontier, budget);
    else if (frontier->order == ORDER_GOAL)
        ORDER_GOAL_COPIES[view](frontier, budget);
    else if (frontier->order == ORDER_BALANCED)
        ORDER_BALANCED_COPIES[view](frontier, budget);
    else if (frontier->order == ORDER_LANDMARKS)
        (view == VIEW_PACKED ? best_first_packed_landmarks : best_first_landmarks)(frontier,
                                                                                   budget);
    else
        best_first_chosen(frontier, budget);
}
#endif
