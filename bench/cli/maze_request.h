/* What `solve`, `convert` and `trace` are all told about their one maze. */
#pragma once

#include "api/solver.h"
#include "bench/maze_choice.h"

typedef struct {
    MazeOptions options;
    LevelChoice level;
    int threads; /* 0 unless given */
} MazeRequest;

void bind_maze_request(Bindings *bindings, MazeRequest *request);
int request_threads(const MazeRequest *request);

/* The caller frees the maze, even on failure. */
bool request_load(const MazeRequest *request, const char *source, LoadedMaze *loaded);
