/* Checks an answer against the maze itself, outside the clock. */
#pragma once

#include "kernels/graph/answer.h"
#include "kernels/graph/route.h"

/* Walks a found path over the bitmap or the network. Fails unless it goes by legal steps from the
 * start to the goal at the cost claimed. Sets `route`, which the caller frees even on failure. */
bool verify_path(const Graph *graph, Query query, const Answer *answer, int threads, Route *route);

/* The length to show people: the cost, or with eight moves, straight steps plus root 2 for each
 * diagonal. */
double shown_length(const Maze *maze, const Answer *answer, const Route *route);
