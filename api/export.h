/* Writing a maze, or its graph, to a file. */
#pragma once

#include "api/load.h"
#include "api/solver.h"

/* Whether a file of this name is a DIMACS graph. */
bool names_a_graph(const char *name);

/* Writes rows as they are drawn, so the maze need not fit in memory. `on_row` may be NULL. */
bool export_spec(const MazeSpec *spec, const MazeFormat *format, const char *path, int threads,
                 void (*on_row)(uint32_t y, uint32_t height));

/* Sets `loses_ends` if reading the file back would not find the maze's start and goal. */
bool export_pixels(const LoadedMaze *loaded, const MazeFormat *format, const char *path,
                   bool *loses_ends);

typedef struct {
    const char *path;
    const char *source; /* a file that must not be replaced, or NULL */
    LevelChoice level;
    int threads;
} GraphExport;

typedef struct {
    uint32_t node_count, arc_count;
    uint32_t start, goal; /* ids from 1, if the maze has ends */
} ExportedGraph;

/* With its coordinates beside it. The maze's ends become nodes. */
bool export_graph(const Maze *maze, const GraphExport *request, ExportedGraph *exported);
