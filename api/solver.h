/* The quickest route from a maze to its answers: which graph to build, and which search to run. */
#pragma once

#include "kernels/search/searcher.h"

typedef struct {
    bool is_given;
    GraphLevel level;
} LevelChoice;

/* The level given; or else the junction graph, where the maze has one. */
GraphLevel level_or_smallest(LevelChoice choice, const Maze *maze);

/* Whatever is left zero is chosen. */
typedef struct {
    LevelChoice level;
    const Kernel *kernel;
    const QueueType *queue;
    SearchOptions options;
    int threads;
    uint64_t queries; /* how many will come at once; 0 for one */
    bool is_kept;     /* for any number of queries to come */
    bool is_watched;  /* a picture is plainer of a search from one side that skips nothing */
} SolverRequest;

/* This is the library's handle too. It must not move once it is built. */
typedef struct MazebenchGraph {
    SolverRequest request;
    Maze maze; /* a view of the caller's, which must outlive it */
    Graph graph;
    Searcher searcher;
} Solver;

/* Builds the graph. Free the solver even on failure. */
bool solver_build(Solver *solver, const Maze *maze, SolverRequest request);

/* Chooses the search, and opens `searcher`. */
bool solver_open(Solver *solver);
void solver_free(Solver *solver);
