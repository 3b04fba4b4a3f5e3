/* Seeded small mazes to try a search on, and the shrinking of one that it gets wrong. */
#pragma once

#include "kernels/graph/graph.h"

enum { PUZZLE_SIDE = 72, PUZZLE_QUERIES = 8 };

typedef struct {
    uint32_t width, height;
    bool is_open[PUZZLE_SIDE][PUZZLE_SIDE]; /* by y, then x */
    GraphLevel level;
    uint32_t weights;
    bool diagonals;
    Query queries[PUZZLE_QUERIES];
    size_t query_count;
} Puzzle;

/* Sets the error if the search gets the puzzle wrong. `maze` is the puzzle's. */
typedef bool (*Solves)(void *context, const Puzzle *puzzle, const Maze *maze);

/* Fails with the smallest puzzle found that does. */
bool puzzles_all_pass(Solves solves, void *context);
