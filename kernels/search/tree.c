#include "kernels/search/tree.h"

#include <string.h>

#include "kernels/graph/route.h"

void tree_create(SearchTree *tree, const Graph *graph, Direction direction) {
    *tree = (SearchTree){
        .graph = graph, .direction = direction, .marks = ALLOCATE_ZEROED(uint8_t, graph->id_count)};
    if (graph->view == VIEW_NETWORK)
        tree->parents = ALLOCATE(uint32_t, graph->id_count);
}

void tree_destroy(SearchTree *tree) {
    free(tree->marks);
    free(tree->parents);

    free(tree->touched.at);
}

void tree_restart(SearchTree *tree, uint64_t root) {
    if (tree->touched_too_many)
        memset(tree->marks, 0, tree->graph->id_count);
    else
        for (size_t i = 0; i < tree->touched.count; i++)
            tree->marks[view_node(tree->graph->view, tree->touched.at[i])] = 0;
    tree->touched.count = 0;
    tree->touched_too_many = false;
    tree->root = root;
}

void tree_note_marked(SearchTree *tree, const uint64_t *arrivals, size_t count) {
    tree->touched_too_many |= !tree_can_list(tree, tree->touched.count + count);
    if (tree->touched_too_many || count == 0)
        return;
    LIST_RESERVE(tree->touched, count);
    memcpy(tree->touched.at + tree->touched.count, arrivals, count * sizeof *arrivals);
    tree->touched.count += count;
}

ALWAYS_INLINE uint64_t climb(ViewKind view, const SearchTree *tree, uint64_t node, WordList *path) {
    const Graph graph = *tree->graph;
    WordList nodes = *path;
    uint64_t cost = 0;
    for (LIST_APPEND(nodes, node); node != tree->root; LIST_APPEND(nodes, node)) {
        if (view == VIEW_NETWORK) {
            uint64_t parent = tree->parents[node];
            cost += tree->direction == FORWARD ? graph_arc_cost(tree->graph, parent, node)
                                               : graph_arc_cost(tree->graph, node, parent);
            node = parent;
            continue;
        }
        view_prefetch_beside(view, &graph, node, 8, false);
        Visit back = view_follow(view, &graph, node, tree->marks[node] - 1);
        /* A search that is not after the shortest path may have come by the longer of two
         * corridors. */
        for (unsigned heading = 0; view_has_ports(view) && heading < 4; heading++) {
            Visit other = view_follow(view, &graph, node, heading);
            back.cost =
                lesser_of(back.cost, other.cost | -(uint64_t)(view_node(view, other.arrival) !=
                                                              view_node(view, back.arrival)));
        }
        cost += back.cost;
        node = view_node(view, back.arrival);
    }
    *path = nodes;
    return cost;
}

uint64_t tree_climb(const SearchTree *tree, uint64_t node, WordList *path) {
    assert(tree->marks[node]);
    uint64_t cost = 0;
#define CLIMB(view) cost = climb(view, tree, node, path)
    SWITCH_ON_VIEW(tree->graph->view, CLIMB)
    return cost;
}

void path_reverse(WordList *path) {
    for (uint64_t *front = path->at, *back = path->at + path->count - 1; front < back;
         front++, back--) {
        uint64_t node = *front;
        *front = *back;
        *back = node;
    }
}

void tree_answer(const SearchTree *tree, uint64_t node, Answer *answer) {
    answer->outcome = OUTCOME_FOUND;
    answer->length = tree_climb(tree, node, &answer->path);
    path_reverse(&answer->path);
}
