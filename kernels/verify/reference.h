/* The plainest searches there are, on the maze itself. No kernel or graph shares their code. */
#pragma once

#include "kernels/graph/answer.h"
#include "maze/maze.h"

/* The cost of a shortest path, or NO_PATH. */
uint64_t reference_length(const Maze *maze, Query query);

/* The last point that a search from `start` reaches. */
Point reference_farthest(const Maze *maze, Point start);
