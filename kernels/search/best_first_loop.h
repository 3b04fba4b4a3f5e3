/* The one loop behind Dijkstra, A*, their bidirectional forms and the blind searches. Included
 * after a queue's source and adapter.h, and compiled for each view and order of keys.
 *
 * Parameters, for queues of our own that are not priority queues:
 *   QUEUE_IS_BLIND  it ignores keys, so it serves ORDER_ARCS and nothing else
 *   QUEUE_IS_SPY    it counts what another queue does, and the loop reports every step
 *
 * The textbook loop takes one node at a time, and stalls on its cache misses and mispredicted
 * branches. This one takes a batch of nodes that tie for the least key, which may be settled in
 * any order, and puts the whole batch through each stage in turn.
 */
#pragma once

#ifndef QUEUE_IS_BLIND
#define QUEUE_IS_BLIND 0
#endif
#ifndef QUEUE_IS_SPY
#define QUEUE_IS_SPY 0
#define queue_note_stale(queue, count) ((void)(count))
#endif

enum { BEST_FIRST_SMALL_BATCH = 12 };

/* Marks the arrivals that are the first at their nodes, and copies them to `out`. */
ALWAYS_INLINE uint64_t *best_first_settle(ViewKind view, const SearchTree *tree,
                                          const uint64_t *arrivals, size_t count, uint64_t *out) {
    for (size_t i = 0; i < count; i++) {
        uint64_t arrival = arrivals[i], node = view_node(view, arrival);
        uint8_t mark = tree->marks[node];
        tree->marks[node] = (uint8_t)pick_if(mark, mark, view_mark(view, arrival));
        *out = arrival;
        out += !mark;
    }
    return out;
}

ALWAYS_INLINE void best_first_report(EventKind kind, const Frontier *frontier, uint64_t node,
                                     uint64_t scaled_cost) {
    const Graph *graph = frontier->setup.graph;
    if (!frontier->setup.observer->on_event)
        return;
    uint64_t key = scaled_cost +
                   frontier_potential(graph->view, frontier->order, frontier, graph, node),
             estimate = 0;
    if (frontier->order != ORDER_COST && frontier->order != ORDER_ARCS)
        estimate = heuristic_estimate(&frontier->setup, view_landmark(graph->view, graph, node),
                                      frontier->target_place);
    observe(&frontier->setup, kind, frontier->tree.direction, node, key,
            frontier->scale ? scaled_cost / frontier->scale : UINT64_MAX, estimate);
}

ALWAYS_INLINE uint64_t best_first_scale(KeyOrder order, const Frontier *frontier) {
    return order == ORDER_CHOSEN     ? frontier->scale
           : order == ORDER_BALANCED ? 2
                                     : order != ORDER_ARCS;
}

/* Lists a settled node's open successors, each with its key but for the potential. */
ALWAYS_INLINE Successor *best_first_expand(ViewKind view, KeyOrder order, const Frontier *frontier,
                                           const Graph *graph, const SearchTree *tree,
                                           uint64_t arrival, uint64_t key, Successor *out) {
    uint64_t node = view_node(view, arrival);
    uint64_t scaled_cost = key - frontier_potential(view, order, frontier, graph, node);
    if (view == VIEW_NETWORK)
        tree_mark(view, tree, arrival);
    if (order == ORDER_BALANCED || (order != ORDER_COST && order != ORDER_GOAL && tree->costs))
        tree_set_cost(view, tree, node, order == ORDER_ARCS ? key : scaled_cost / 2);

    Successor *end =
        view_successors(view, graph, tree->direction, node, scaled_cost + (order == ORDER_ARCS),
                        best_first_scale(order, frontier), ALL_HEADINGS, tree->marks, out);

    if (QUEUE_IS_SPY) {
        best_first_report(EVENT_SETTLE, frontier, node, scaled_cost);
        for (const Successor *next = out; next < end; next++)
            best_first_report(EVENT_OPEN, frontier, view_node(view, next->arrival), next->cost);
    }
    return end;
}

/* Adds the potentials. A successor that ties with the current key goes on the loop's own stack,
 * so that A* runs straight across an open room whatever the queue does with ties. */
ALWAYS_INLINE Successor *best_first_rank(ViewKind view, KeyOrder order, const Frontier *frontier,
                                         const Graph *graph, uint64_t key, Successor *first,
                                         const Successor *end, WordList *ties) {
    const bool stacks_ties = order != ORDER_CHOSEN || frontier->scale > 0;
    LIST_RESERVE(*ties, end - first + 1);
    Successor *kept = first;
    for (const Successor *next = first; next < end; next++) {
        uint64_t arrival = next->arrival, node = view_node(view, arrival);
        view_prefetch(view, graph, frontier->tree.direction, node);
        uint64_t next_key = next->cost + frontier_potential(view, order, frontier, graph, node);
        bool is_tie = stacks_ties & (next_key == key);
        ties->at[ties->count] = arrival;
        ties->count += is_tie;
        kept->cost = next_key;
        kept->arrival = arrival;
        kept += !is_tie;
    }
    return kept;
}

ALWAYS_INLINE void best_first_loop(ViewKind view, KeyOrder order, Frontier *frontier,
                                   size_t budget) {
    /* Copies, because a store to a mark could alias anything behind a pointer. */
    const Graph graph = *frontier->setup.graph;
    const SearchTree tree = frontier->tree;
    void *const queue = frontier->queue;
    Successor *const successors = frontier->successors;
    WordList ties = frontier->ties;
    uint64_t key = frontier->key, *settled = frontier->settled;
    const bool is_guided = order != ORDER_COST && order != ORDER_ARCS;
    /* Where keys can fall, a successor may come before the rest of its batch. */
    const size_t most = order == ORDER_CHOSEN ? 1 : FRONTIER_BATCH;

    while ((size_t)(settled - frontier->settled) < budget && !tree.marks[frontier->target]) {
        const bool is_from_queue = ties.count == 0;
        size_t count = lesser_of(ties.count, most);
        ties.count -= count;
        if (is_from_queue) {
            if (UNLIKELY(adapted_is_empty(queue))) {
                frontier->is_exhausted = true;
                break;
            }
            count = adapted_pop_ties(queue, &key, ties.at, most);
        }

        /* Leaving a loop costs a misprediction, which a small batch should pay once and not twice.
         */
        const uint64_t *const arrivals = ties.at + ties.count, *const first_settled = settled;
        Successor *end = successors;
        if (count <= BEST_FIRST_SMALL_BATCH) {
            for (size_t i = 0; i < count; i++) {
                if (UNLIKELY(tree.marks[view_node(view, arrivals[i])]))
                    continue;
                tree_mark(view, &tree, *settled++ = arrivals[i]);
                end =
                    best_first_expand(view, order, frontier, &graph, &tree, arrivals[i], key, end);
            }
        } else {
            /* A guided search's queue is long, so what was fetched at the push is gone by now. */
            for (size_t i = 0; is_guided && is_from_queue && i < count; i++) {
                view_prefetch(view, &graph, tree.direction, view_node(view, arrivals[i]));
                view_prefetch_place(view, &graph, view_node(view, arrivals[i]));
            }
            settled = best_first_settle(view, &tree, arrivals, count, settled);
            for (const uint64_t *arrival = first_settled; arrival < settled; arrival++)
                end = best_first_expand(view, order, frontier, &graph, &tree, *arrival, key, end);
        }
        queue_note_stale(queue, is_from_queue ? count - (settled - first_settled) : 0);
        if (is_guided)
            end = best_first_rank(view, order, frontier, &graph, key, successors, end, &ties);

        for (const Successor *next = successors; next < end; next++) {
            QueueEntry entry = {next->cost, next->arrival};
            if (!is_guided)
                view_prefetch(view, &graph, tree.direction, view_node(view, entry.item));
            adapted_offer(queue, view_node(view, entry.item), entry);
        }
    }
    frontier->ties = ties;
    frontier->key = key;
    frontier->settled_count = settled - frontier->settled;
}

/* Each copy is a function of its own, with the queue inlined and the registers to itself. */
#define BEST_FIRST_COPY(name, view, order)                                                         \
    __attribute__((flatten, noinline, aligned(64))) static void name(Frontier *frontier,           \
                                                                     size_t budget) {              \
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
BEST_FIRST_COPY(best_first_chosen, frontier->setup.graph->view, ORDER_CHOSEN)

static void best_first_advance(Frontier *frontier, size_t budget) {
    ViewKind view = frontier->setup.graph->view;
    if (frontier->order == ORDER_COST)
        ORDER_COST_COPIES[view](frontier, budget);
    else if (frontier->order == ORDER_GOAL)
        ORDER_GOAL_COPIES[view](frontier, budget);
    else if (frontier->order == ORDER_BALANCED)
        ORDER_BALANCED_COPIES[view](frontier, budget);
    else
        best_first_chosen(frontier, budget);
}
#endif
