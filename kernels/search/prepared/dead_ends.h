/* The first round of a contraction, straight from the graph. Up to half of a maze's nodes are dead
 * ends, which need no shortcut, and so no copy to be contracted in. */
#pragma once

#include "kernels/search/prepared/hierarchy.h"

/* Stores them in a new hierarchy, and returns the other nodes. The graph needs its reversed arcs.
 */
Remainder contract_dead_ends(Hierarchy *hierarchy, const Graph *graph, int threads);
