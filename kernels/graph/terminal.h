/* How the ends of a query are attached to a graph, which knows nothing of them. Valid C23 and
 * C++23.
 *
 * An end may lie in the middle of a corridor. A search then starts from both of that corridor's
 * nodes, or finishes at either, and adds the cost of the part that it walks.
 */
#pragma once

#include "kernels/graph/answer.h"
#include "kernels/graph/view.h"

/* A node by which a terminal joins the graph. */
typedef struct {
    NodeId node;
    uint64_t cost;      /* between the two */
    uint8_t back, away; /* the first heading from the node to the terminal, and the other way */
} Anchor;

/* A start or a goal. One that is a node is its own anchor, at no cost. */
typedef struct {
    Point point;
    NodePosition position;
    bool is_node;
    unsigned anchor_count; /* 0 on a ring that has no node */
    Anchor anchors[2];     /* the nearer first; a single one is there twice */
    uint64_t corridor;     /* the same for any two terminals that are not nodes and share one */
} Terminal;

typedef struct {
    Terminal start, goal;
    uint64_t direct_cost; /* of a way between them that meets no node, or NO_PATH */
    unsigned direct_heading;
} AttachedQuery;

/* Each point must be open. */
bool graph_is_node(const Graph *graph, Point point);
void graph_attach(const Graph *graph, Query query, AttachedQuery *attached);

/* NULL if the node is not one. */
static inline const Anchor *terminal_anchor_at(const Terminal *terminal, NodeId node) {
    return node == terminal->anchors[0].node   ? &terminal->anchors[0]
           : node == terminal->anchors[1].node ? &terminal->anchors[1]
                                               : nullptr;
}

/* The goal's anchor at which a best-first search may stop, given its estimate from each to the
 * goal. It is the one whose cost exceeds that estimate by less: once it is settled, the other is
 * either settled too, or on no shorter path. */
static inline NodeId terminal_last_anchor(const Terminal *goal, uint64_t first_estimate,
                                          uint64_t second_estimate) {
    const Anchor *anchors = goal->anchors;
    return anchors[anchors[1].cost + first_estimate < anchors[0].cost + second_estimate].node;
}

/* For a search that went from one anchor to another and ignored the rest. Drops an end of its path
 * that doubles back past the terminal, and sets the length. */
void answer_fit_to_terminals(Answer *answer, const Graph *graph, const Terminal *start,
                             const Terminal *goal);
