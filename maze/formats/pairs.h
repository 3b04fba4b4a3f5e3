/* Queries as CSV: START_X,START_Y,GOAL_X,GOAL_Y, or START,GOAL in a graph. */
#pragma once

#include "maze/formats/scenario.h"

/* Fails unless each end is open. A header may put the columns in any order, among others. */
bool pairs_read(Bytes bytes, const Maze *maze, Queries *queries);

/* Ends with NULL. */
const char *const *pair_columns(const Maze *maze);
