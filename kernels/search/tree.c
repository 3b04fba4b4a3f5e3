#include "kernels/search/tree.h"

#include <string.h>

#include "kernels/graph/route.h"

void tree_create(SearchTree *tree, const Graph *graph, Direction direction) {
    *tree = (SearchTree){.graph = graph,
                         .direction = direction,
                         .marks = ALLOCATE_ZEROED(uint8_t, graph->id_count + 1)};
    if (graph->view == VIEW_NETWORK)
        tree->parents = ALLOCATE(uint32_t, graph->id_count);
}

void tree_destroy(SearchTree *tree) {
    free(tree->marks);
    free(tree->parents);
    free(tree->touched.at);
}

void tree_restart(SearchTree *tree, const Terminal *origin) {
    if (tree->touched_too_many)
        memset(tree->marks, 0, tree->graph->id_count);
    else
        for (size_t i = 0; i < tree->touched.count; i++)
            tree->marks[view_node(tree->graph->view, tree->touched.at[i])] = 0;
    tree->touched.count = 0;
    tree->touched_too_many = false;
    tree->origin = origin;
    tree->root = origin->is_node ? origin->anchors[0].node : NO_NODE;
}

void tree_note_marked(SearchTree *tree, const Arrival *arrivals, size_t count) {
    tree->touched_too_many |= !tree_can_list(tree, tree->touched.count + count);
    if (tree->touched_too_many || count == 0)
        return;
    LIST_RESERVE(tree->touched, count);
    memcpy(tree->touched.at + tree->touched.count, arrivals, count * sizeof *arrivals);
    tree->touched.count += count;
}

static bool came_by_its_corridor(const SearchTree *tree, const Anchor *anchor) {
    return tree->marks[anchor->node] == 1 + anchor->back;
}

/* An anchor of the origin may also have been reached more cheaply from the other. */
static inline bool is_top(const SearchTree *tree, NodeId node) {
    const Anchor *anchor = terminal_anchor_at(tree->origin, node);
    return anchor && (tree->origin->is_node || came_by_its_corridor(tree, anchor));
}

ALWAYS_INLINE bool climb(ViewKind view, const SearchTree *tree, NodeId node, WordList *path,
                         uint64_t *total) {
    const Graph graph = *tree->graph;
    WordList nodes = *path;
    uint64_t cost = 0;
    const NodeId first = tree->origin->anchors[0].node, second = tree->origin->anchors[1].node;
    bool has_room;
    while ((has_room = path_append(&nodes, node)) &&
           !(UNLIKELY(node == first || node == second) && is_top(tree, node))) {
        if (view == VIEW_NETWORK) {
            NodeId parent = tree->parents[node];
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
    *total = has_room ? cost + terminal_anchor_at(tree->origin, node)->cost : 0;
    return has_room;
}

bool tree_climb(const SearchTree *tree, NodeId node, WordList *path, uint64_t *cost) {
    assert(tree->marks[node]);
    bool has_room = false;
#define CLIMB(view) has_room = climb(view, tree, node, path, cost)
    SWITCH_ON_VIEW(tree->graph->view, CLIMB)
    return has_room;
}

void path_reverse(WordList *path) {
    for (uint64_t *front = path->at, *back = path->at + path->count - 1; front < back;
         front++, back--) {
        NodeId node = *front;
        *front = *back;
        *back = node;
    }
}

static void answer_by(const SearchTree *tree, const Anchor *anchor, Answer *answer) {
    const bool has_rival = answer->outcome == OUTCOME_FOUND;
    WordList path = has_rival ? (WordList){} : answer->path;
    uint64_t cost = 0;
    const bool has_room = tree_climb(tree, anchor->node, &path, &cost);
    if (has_rival && has_room && cost + anchor->cost >= answer->length) {
        free(path.at);
        return;
    }
    if (has_rival)
        free(answer->path.at);
    answer->path = path;
    answer->outcome = has_room ? OUTCOME_FOUND : OUTCOME_NO_MEMORY;
    answer->length = cost + anchor->cost;
    if (has_room && tree->direction == FORWARD)
        path_reverse(&answer->path);
}

void tree_answer(const SearchTree *tree, const Terminal *target, Answer *answer) {
    assert(target->anchor_count <= COUNT_OF(target->anchors));
    for (unsigned i = 0; i < target->anchor_count && answer->outcome != OUTCOME_NO_MEMORY; i++) {
        const Anchor *anchor = &target->anchors[i];
        /* If the search passed the target on its way here, the other anchor is the better. */
        const bool is_beyond = target->anchor_count > 1 && came_by_its_corridor(tree, anchor) &&
                               !is_top(tree, anchor->node);
        if (tree->marks[anchor->node] && !is_beyond)
            answer_by(tree, anchor, answer);
    }
}
