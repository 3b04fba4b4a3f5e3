/* What a search runs on: a bitmap or a network, with its costs and its two ends. */
#pragma once

#include "core/memory.h"
#include "maze/costs.h"
#include "maze/network.h"

/* In a network, a point's x is a node id and its y is 0. */
typedef struct {
    Point start, goal;
} Query;

typedef LIST(Query) Queries;
typedef LIST(Point) Points;

typedef struct {
    Grid grid;       /* owned; has no words in a network */
    Grid water;      /* owned; has no words unless a map has water, which land cannot enter */
    Network network; /* owned */
    StepWeights weights;
    bool diagonals;
    bool is_picture; /* lengths are in pixels */
    bool has_ends;
    Query ends;
} Maze;

static inline bool maze_is_network(const Maze *maze) {
    return maze->network.node_count > 0;
}

/* Whether every step can be taken back, at the same cost. */
static inline bool maze_is_two_way(const Maze *maze) {
    return !maze_is_network(maze) && !maze->water.words;
}

/* The cost of a legal step, or 0. These are the rules of movement for the verifier and for a
 * map with water. */
uint64_t maze_step_cost(const Maze *maze, Point from, unsigned heading);

/* Fails, naming `what`, unless the point is an open pixel or a node. */
bool maze_check_point(const Maze *maze, Point point, const char *what);

/* Of its pixels or its arcs. Stored results hold this, so it must not change. */
uint64_t maze_checksum(const Maze *maze);

/* Of the rest that a search depends on: the ends of its queries, and a network's coordinates. */
uint64_t queries_checksum(const Maze *maze, const Query *queries, size_t count);

size_t maze_bytes(const Maze *maze);
void maze_free(Maze *maze);
