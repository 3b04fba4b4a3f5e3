/* From a path of nodes back to the pixels that it stands for. */
#pragma once

#include "kernels/graph/terminal.h"

typedef struct {
    Point start;
    uint8_t *headings; /* owned; one for each step */
    uint64_t steps;
} Route;

/* The path must run between anchors of the query. Where two nodes are joined twice, takes the
 * cheaper arc. Fails if they are not joined at all. Not for networks. */
bool route_from_path(Route *route, const Graph *graph, const AttachedQuery *query,
                     const WordList *path, int threads);

/* By the cheapest arcs, or UINT64_MAX if two nodes in a row are not joined. */
uint64_t graph_path_cost(const Graph *graph, const WordList *path);

/* The cost of the cheapest arc from one node to another, or UINT64_MAX if there is none. */
uint64_t graph_arc_cost(const Graph *graph, NodeId from, NodeId to);
