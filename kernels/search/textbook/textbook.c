/* The textbook kernels, round the loops in dijkstra_loop.h and astar_loop.h. */
#include "kernels/search/textbook/textbook.h"

#include <string.h>

#include "kernels/search/built_in.h"
#include "kernels/search/loops.h"
#include "kernels/search/papers.h"
#include "kernels/search/spy.h"
#include "kernels/search/tree.h"

static void *convert(const Graph *graph, bool with_coordinates) {
    Network *network = ALLOCATE(Network, 1);
    if (graph_to_network(graph, with_coordinates, network))
        return network;
    free(network);
    return nullptr;
}

static void release(void *network) {
    network_free(network);
    free(network);
}

static void *create(const SearchSetup *setup) {
    const Network *graph = setup->form;
    const size_t count = graph->node_count;
    Textbook *search = ALLOCATE(Textbook, 1);
    *search = (Textbook){.setup = *setup,
                         .graph = *graph,
                         .distance = ALLOCATE(uint64_t, count),
                         .parent = ALLOCATE(uint32_t, count),
                         .is_closed = graph->coordinates ? ALLOCATE_ZEROED(bool, count) : nullptr,
                         .reached = ALLOCATE(uint32_t, count + 1),
                         .has_native_heuristic = heuristic_is_native(setup)};
    memset(search->distance, 0xff, count * sizeof *search->distance);
    search->queue = search_queue_create(setup, &search->queue_type);
    return search;
}

static void destroy(void *context) {
    Textbook *search = context;
    search->queue_type->destroy(search->queue);
    free(search->distance);
    free(search->parent);
    free(search->is_closed);
    free(search->reached);
    free(search);
}

static void forget_last_query(Textbook *search) {
    if (search->reached_count > 0)
        search->queue_type->reset(search->queue);
    for (size_t i = 0; i < search->reached_count; i++) {
        search->distance[search->reached[i]] = TEXTBOOK_UNREACHED;
        if (search->is_closed)
            search->is_closed[search->reached[i]] = false;
    }
    search->reached_count = search->settled_count = 0;
    search->has_lost_a_key = false;
}

static void give_answer(const Textbook *search, const Terminal *goal, Answer *answer) {
    answer->settled = search->settled_count;
    if (search->has_lost_a_key) {
        answer->outcome = OUTCOME_KEY_TOO_LARGE;
        return;
    }
    const Anchor *best = nullptr;
    for (const Anchor *anchor = goal->anchors; anchor < goal->anchors + goal->anchor_count;
         anchor++) {
        const uint64_t distance = search->distance[anchor->node];
        if (distance != TEXTBOOK_UNREACHED && (!best || distance + anchor->cost < answer->length)) {
            best = anchor;
            answer->length = distance + anchor->cost;
        }
    }
    if (!best)
        return;
    answer->outcome = OUTCOME_NO_MEMORY;
    for (NodeId node = best->node; path_append(&answer->path, node); node = search->parent[node])
        if (search->parent[node] == node) {
            answer->outcome = OUTCOME_FOUND;
            path_reverse(&answer->path);
            return;
        }
}

static void *convert_for_dijkstra(const SearchSetup *setup) {
    return convert(setup->graph, false);
}

static void run_dijkstra(void *context, const Terminal *start, const Terminal *goal,
                         Answer *answer) {
    Textbook *search = context;
    forget_last_query(search);
    search->queue_type->search_loops->textbook_dijkstra(search, start,
                                                        terminal_last_anchor(goal, 0, 0));
    give_answer(search, goal, answer);
}

static void *convert_for_astar(const SearchSetup *setup) {
    return convert(setup->graph, true);
}

static void run_astar(void *context, const Terminal *start, const Terminal *goal, Answer *answer) {
    Textbook *search = context;
    forget_last_query(search);
    search->goal_position = goal->position;
    const NodeId last = terminal_last_anchor(goal, textbook_estimate(search, goal->anchors[0].node),
                                             textbook_estimate(search, goal->anchors[1].node));
    search->queue_type->search_loops->textbook_astar(search, start, last);
    give_answer(search, goal, answer);
}

const Kernel textbook_dijkstra_kernel = {
    .name = "textbook-dijkstra",
    .summary = "Dijkstra's algorithm with a distance array, one node at a time",
    .paper = DIJKSTRA_PAPER,
    .default_queue = &queue_of_binary,
    .is_complete = true,
    .optimal = PROMISE_ALWAYS,
    .is_textbook = true,
    .bytes_per_node = 16,
    .form_name = "rows",
    .convert = convert_for_dijkstra,
    .create = create,
    .run = run_dijkstra,
    .destroy = destroy,
    .release_form = release,
};

const Kernel textbook_astar_kernel = {
    .name = "textbook-astar",
    .summary = "A* with a distance array, one node at a time",
    .paper = ASTAR_PAPER,
    .default_queue = &queue_of_binary,
    .is_complete = true,
    .optimal = PROMISE_IF_ADMISSIBLE,
    .is_informed = true,
    .is_textbook = true,
    .bytes_per_node = 17,
    .form_name = "rows and positions",
    .convert = convert_for_astar,
    .create = create,
    .run = run_astar,
    .destroy = destroy,
    .release_form = release,
};
