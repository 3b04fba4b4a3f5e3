/* The tree of parents that a search grows. Valid C23 and C++23. */
#pragma once

#include "kernels/search/search.h"

typedef struct {
    const Graph *graph;
    Direction direction;
    const Terminal *origin; /* borrowed for one query */
    NodeId root;            /* the origin, if that is a node, which alone may be left by any arc */
    uint8_t *marks;         /* see view.h; one more, past the last node, is never set */
    uint32_t *parents;      /* in a network */

    WordList touched; /* arrivals marked since the last reset, unless there are too many */
    bool touched_too_many;
} SearchTree;

void tree_create(SearchTree *tree, const Graph *graph, Direction direction);
void tree_destroy(SearchTree *tree);

/* Unmarks every node, in time proportional to those that were marked. */
void tree_restart(SearchTree *tree, const Terminal *origin);

/* Every marked node must be told here before the next restart. */
void tree_note_marked(SearchTree *tree, const Arrival *arrivals, size_t count);

/* Past this many marked nodes, memset clears the marks sooner than a list of them would. */
static inline bool tree_can_list(const SearchTree *tree, size_t count) {
    return count <= tree->graph->id_count / 128;
}

/* Appends the nodes from `node` back to an anchor of the origin, and sets the cost of the whole
 * way. Returns false if there is no memory for them. */
bool tree_climb(const SearchTree *tree, NodeId node, WordList *path, uint64_t *cost);

/* Gives the answer the path from the origin to a terminal, by the better of its anchors that are
 * marked, unless there is none or the answer has a path as short. */
void tree_answer(const SearchTree *tree, const Terminal *target, Answer *answer);

/* How a search first arrives at an anchor of its origin. */
static inline Visit anchor_visit(ViewKind view, const Anchor *anchor) {
    Visit visit = {anchor->cost, view_arrival(view, anchor->node, anchor->back)};
    return visit;
}

void path_reverse(WordList *path);

/* A network's node is spread over four arrays, so a batch starts loading them before it needs any.
 */
ALWAYS_INLINE void tree_prefetch_network_node(const SearchTree *tree, const Graph *graph,
                                              NodeId node) {
    view_prefetch(VIEW_NETWORK, graph, tree->direction, node);
    __builtin_prefetch(tree->parents + node, 1);
    __builtin_prefetch(tree->marks + node, 1);
}

ALWAYS_INLINE void tree_mark(ViewKind view, const SearchTree *tree, Arrival arrival) {
    tree->marks[view_node(view, arrival)] = view_mark(view, arrival);
    if (view == VIEW_NETWORK)
        tree->parents[view_node(view, arrival)] = (uint32_t)view_back(view, arrival);
}
