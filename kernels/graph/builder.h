#pragma once

#include "kernels/graph/graph.h"

/* Fills in the nodes and arcs of a corner or junction graph whose other fields are set. */
bool build_corridor_graph(Graph *graph, GraphRequest request);
