/* Lists of queries: Moving AI's .scen, DIMACS's .p2p and .ss, and CSV. */
#pragma once

#include "core/text.h"
#include "maze/maze.h"

typedef struct {
    double length, tolerance; /* the length is NAN where the file does not know it */
    uint64_t line;
} Published;

typedef struct {
    Queries queries;
    LIST(Published) published; /* one for each query, or none */
    uint64_t skipped;          /* queries with an end on a wall */
    bool has_only_sources;     /* the goals are not set */
} Scenario;

/* Fails unless every query fits the maze. The caller frees the scenario, even on failure. */
bool scenario_read(Bytes bytes, const Maze *maze, Scenario *scenario);
void scenario_free(Scenario *scenario);

/* The base name of the map that a Moving AI scenario is for, or NULL. The caller frees it. */
char *scenario_map_name(Bytes bytes);
