/* From a spec, a file or a caller's cells to a maze. */
#pragma once

#include "gen/spec.h"
#include "maze/reading/reading.h"

/* Zeroed, each is at its default. */
typedef struct {
    ReadOptions read;
    uint64_t weights, moves;
} MazeOptions;

/* This is the library's handle too. */
typedef struct MazebenchMaze {
    Maze maze;
    Reading reading;
    const MazeFormat *format; /* NULL unless it is from a file */
    Bytes file;               /* kept only for a picture with colours */
} LoadedMaze;

/* Whether the argument is taken as a spec. A file of the same name comes first. */
bool names_a_spec(const char *source);

/* The caller frees the maze of each, even on failure, when its reading may have a remedy. The ends
 * may be left unknown. load_maze() takes either of the next two. */
bool load_maze(const char *source, const MazeOptions *options, int threads, LoadedMaze *loaded);
bool load_spec(const char *spec, const MazeOptions *options, int threads, LoadedMaze *loaded);
bool load_file(const char *path, const MazeOptions *options, LoadedMaze *loaded);

/* What kind of maze a file holds, from its first bytes, with nothing in it to search or free. */
bool load_outline(const char *path, const MazeOptions *options, Maze *maze);

/* A byte for each pixel, row after row, which is 0 where it is open. */
bool load_cells(const uint8_t *walls, uint32_t width, uint32_t height, const MazeOptions *options,
                LoadedMaze *loaded);
void loaded_maze_free(LoadedMaze *loaded);

/* The .co file beside a DIMACS graph, or NULL. The caller frees it. */
char *coordinates_path(const char *graph_path);

/* Fails if writing `output` would destroy `input`, which may be NULL, or cannot be done. */
bool check_output(const char *output, const char *input);
