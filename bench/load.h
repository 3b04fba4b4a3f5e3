/* From what the user typed, a file or a spec, to a maze with its ends. */
#pragma once

#include "maze/formats/formats.h"
#include "maze/reading/outline.h"

typedef struct {
    bool is_given, has_y;
    uint64_t x, y; /* x alone is a node id, from 1 */
} Place;

/* Zeroed, each is at its default. */
typedef struct {
    ReadOptions read;
    uint64_t weights, moves;
    Place start, goal;
} MazeOptions;

typedef struct {
    Maze maze;
    Outline outline;
    Grid as_drawn; /* before its outside was walled off; has no words if that changed nothing */
    const MazeFormat *format; /* NULL for a spec */
    Bytes file;               /* kept only for a picture with colours */
} LoadedMaze;

/* Whether the argument is taken as a spec. A file of the same name comes first. */
bool names_a_spec(const char *source);

/* Refuses at once a spec whose graph and search cannot fit, before it takes long to generate. */
bool check_spec_fits(const char *source, bool has_corner_graph);

/* The caller frees the maze, even on failure. */
bool load_maze(const char *source, const MazeOptions *options, int threads, LoadedMaze *loaded);

/* Sets the maze's ends from the options, or else from its openings. Fails if they are not known. */
bool load_ends(const char *source, const MazeOptions *options, LoadedMaze *loaded);
void loaded_maze_free(LoadedMaze *loaded);

/* The .co file beside a DIMACS graph, or NULL. The caller frees it. */
char *coordinates_path(const char *graph_path);

/* Fails if writing `output` would destroy `input`, or cannot be done. */
bool check_output(const char *output, const char *input);
