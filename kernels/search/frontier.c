#include "kernels/search/frontier.h"

#include "kernels/search/spy.h"

void frontier_create(Frontier *frontier, const SearchSetup *setup, Direction direction,
                     KeyOrder order, uint64_t scale, bool keeps_costs) {
    const Graph *graph = setup->graph;
    *frontier =
        (Frontier){.setup = *setup, .queue_type = setup->queue, .order = order, .scale = scale};
    tree_create(&frontier->tree, graph, direction, keeps_costs);
    if (setup->observer) {
        frontier->queue_type = &queue_of_spy;
        frontier->queue = spy_create(setup->queue, graph->id_count, setup->observer);
    } else {
        frontier->queue = setup->queue->create(graph->id_count);
    }
    uint64_t most_successors = FRONTIER_BATCH * graph->most_arcs_at_once;
    if (graph->view == VIEW_NETWORK)
        most_successors = lesser_of(most_successors, graph->maze->network.arc_count);
    frontier->successors = ALLOCATE(Successor, most_successors + 1);
    frontier->settled =
        ALLOCATE(uint64_t, lesser_of(FRONTIER_ROUND, graph->node_count) + FRONTIER_BATCH);
    LIST_RESERVE(frontier->ties, FRONTIER_BATCH);
}

void frontier_destroy(Frontier *frontier) {
    frontier->queue_type->destroy(frontier->queue);
    tree_destroy(&frontier->tree);
    free(frontier->ties.at);
    free(frontier->successors);
    free(frontier->settled);
}

void frontier_restart(Frontier *frontier, uint64_t root, uint64_t target) {
    const Graph *graph = frontier->setup.graph;
    if (frontier->settled_total > 0)
        frontier->queue_type->reset(frontier->queue);
    tree_restart(&frontier->tree, root);
    frontier->target = target;
    frontier->root_place = view_landmark(graph->view, graph, root);
    frontier->target_place = view_landmark(graph->view, graph, target);
    frontier->key = frontier_potential(graph->view, frontier->order, frontier, graph, root);
    frontier->ties.at[0] = view_arrival(graph->view, root, 0);
    frontier->ties.count = 1;
    frontier->settled_total = 0;
    frontier->is_exhausted = false;
}

void frontier_advance(Frontier *frontier, size_t budget) {
    frontier->queue_type->advance(frontier, budget);
    frontier->settled_total += frontier->settled_count;
    tree_note_marked(&frontier->tree, frontier->settled, frontier->settled_count);
}

bool frontier_take_open(Frontier *frontier, Successor *open) {
    const Graph *graph = frontier->setup.graph;
    QueueEntry entry = {.key = frontier->key};
    if (frontier->ties.count > 0)
        entry.item = frontier->ties.at[--frontier->ties.count];
    else if (!frontier->queue_type->is_empty(frontier->queue))
        entry = frontier->queue_type->pop(frontier->queue);
    else
        return false;
    uint64_t potential = frontier_potential(graph->view, frontier->order, frontier, graph,
                                            view_node(graph->view, entry.item));
    *open = (Successor){(entry.key - potential) / frontier->scale, entry.item};
    return true;
}
