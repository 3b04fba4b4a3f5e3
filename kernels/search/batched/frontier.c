#include "kernels/search/batched/frontier.h"

#include "kernels/search/batched/best_first_reports.h"
#include "kernels/search/loops.h"
#include "kernels/search/spy.h"

static size_t most_popped_at_once(const SearchSetup *setup, KeyOrder order) {
    if (setup->options.pops_singly || order == ORDER_CHOSEN)
        return 1;
    /* A guided search's chains of ties thin out as they go, and older ties fill its batches up. */
    return frontier_is_guided(order)
               ? lesser_of(FRONTIER_MOST_TIES, FRONTIER_BATCH + setup->graph->node_count / 64)
               : FRONTIER_BATCH;
}

static KeyOrder compiled_order(const SearchSetup *setup, KeyOrder asked) {
    const bool reads_heuristic = asked == ORDER_GOAL || asked == ORDER_BALANCED;
    return asked == ORDER_GREEDY || (reads_heuristic && !heuristic_is_native(setup)) ? ORDER_CHOSEN
                                                                                     : asked;
}

void frontier_create(Frontier *frontier, const SearchSetup *setup, Direction direction,
                     KeyOrder asked) {
    assert(asked != ORDER_CHOSEN);
    const Graph *graph = setup->graph;
    const KeyOrder order = compiled_order(setup, asked);
    *frontier = (Frontier){.setup = *setup,
                           .asked = asked,
                           .order = order,
                           .cost_weight = order_cost_weight(asked),
                           .most_popped = most_popped_at_once(setup, order)};
    if (order == ORDER_LANDMARKS)
        frontier->landmarks = *(const LandmarkTable *)setup->index;
    tree_create(&frontier->tree, graph, direction);
    frontier->queue = search_queue_create(setup, &frontier->queue_type);
    const size_t room = successors_room(graph, lesser_of(FRONTIER_BATCH, graph->node_count)),
                 later_words = frontier_is_guided(order) ? 2 * room / visit_words(graph->view) : 0,
                 most_settled = lesser_of(FRONTIER_ROUND + FRONTIER_BATCH, graph->node_count + 1);
    frontier->successors =
        ALLOCATE(uint64_t, room + later_words + visit_words(graph->view) * most_settled);
    frontier->later = (QueueEntry *)(frontier->successors + room);
    frontier->settled = frontier->successors + room + later_words;
    frontier->settled_costs = frontier->settled + most_settled;
    LIST_RESERVE(frontier->ties, frontier->most_popped);
    if (frontier_remembers_offers(graph->view, order)) /* a frontier is about as long as the rim */
        frontier->offered = cost_cache_create(
            graph, lesser_of(1 << 16, 4 * ((uint64_t)graph->grid.width + graph->grid.height)));
}

void frontier_destroy(Frontier *frontier) {
    frontier->queue_type->destroy(frontier->queue);
    tree_destroy(&frontier->tree);
    free(frontier->ties.at);
    free(frontier->successors);
    free(frontier->offered.slots);
}

static uint64_t potential_of(const Frontier *frontier, const Anchor *anchor) {
    const Graph *graph = frontier->setup.graph;
    return frontier_potential(graph->view, frontier->order, frontier, graph, anchor->node);
}

static void aim(Frontier *frontier, const Terminal *target) {
    const Anchor *anchors = target->anchors;
    frontier->target_position = target->position;
    if (frontier->order == ORDER_LANDMARKS)
        frontier->target_row = landmark_row_at(&frontier->landmarks, target);
    frontier->targets[0] = anchors[0].node;
    frontier->targets[1] = anchors[1].node;
    if (target->anchor_count > 1 &&
        (frontier->asked == ORDER_COST || frontier_seeks_goal(frontier->asked)))
        frontier->targets[0] = frontier->targets[1] = terminal_last_anchor(
            target, potential_of(frontier, &anchors[0]), potential_of(frontier, &anchors[1]));
}

static QueueEntry entry_at(const Frontier *frontier, const Anchor *anchor) {
    const Graph *graph = frontier->setup.graph;
    const ViewKind view = graph->view;
    Visit visit = anchor_visit(view, anchor);
    visit.cost = frontier->order == ORDER_ARCS ? 0 : visit.cost;
    VisitWord words[2];
    visit_write(view, words, visit.cost, visit.arrival);
    const QueueEntry entry = {frontier_key(view, frontier->order, frontier, graph, visit),
                              words[visit_words(view) - 1]};
    if (anchor->cost > 0 && frontier->setup.observer)
        best_first_report(EVENT_OPEN, frontier, visit);
    return entry;
}

/* The anchor of the lower key is settled first, and any other waits in the queue. */
static void plant(Frontier *frontier, const Terminal *root) {
    QueueEntry first = entry_at(frontier, &root->anchors[0]);
    if (root->anchor_count > 1) {
        const QueueEntry other = entry_at(frontier, &root->anchors[1]),
                         later = other.key < first.key ? first : other;
        first = other.key < first.key ? other : first;
        frontier->queue_type->offer(frontier->queue,
                                    view_node(frontier->setup.graph->view, later.item), later);
    }
    frontier->key = first.key;
    frontier->ties.at[0] = first.item;
    frontier->ties.count = 1;
}

void frontier_restart(Frontier *frontier, const Terminal *root, const Terminal *target) {
    if (frontier->settled_total > 0)
        frontier->queue_type->reset(frontier->queue);
    tree_restart(&frontier->tree, root);
    cost_cache_forget(&frontier->offered, frontier->setup.graph);
    frontier->root_position = root->position;
    frontier->settled_total = frontier->popped_ties = 0;
    frontier->is_exhausted = false;
    frontier->targets[0] = frontier->targets[1] = frontier->setup.graph->id_count;
    if (target)
        aim(frontier, target);
    plant(frontier, root);
}

void frontier_advance(Frontier *frontier, size_t budget) {
    assert(budget <= FRONTIER_ROUND);
    frontier->queue_type->search_loops->advance(frontier, budget);
    assert(frontier->settled_count < budget + FRONTIER_BATCH);
    frontier->settled_total += frontier->settled_count;
    tree_note_marked(&frontier->tree, frontier->settled, frontier->settled_count);
}

void frontier_take_edge(Frontier *frontier, Visits *edge) {
    const Graph *graph = frontier->setup.graph;
    const ViewKind view = graph->view;
    for (size_t i = 0; i < frontier->settled_count; i++)
        LIST_APPEND(*edge, frontier_settled_visit(frontier, i));
    while (frontier->ties.count > 0 || !frontier->queue_type->is_empty(frontier->queue)) {
        QueueEntry entry =
            frontier->ties.count > 0
                ? (QueueEntry){frontier->key, frontier->ties.at[--frontier->ties.count]}
                : frontier->queue_type->pop(frontier->queue);
        LIST_APPEND(*edge,
                    frontier_visit(view, frontier->order, frontier, graph, entry.key, entry.item));
    }
}
