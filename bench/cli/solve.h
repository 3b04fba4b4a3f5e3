/* One run of `solve`, and how it is told. */
#pragma once

#include "bench/cli/maze_request.h"
#include "bench/pictures/pictures.h"
#include "bench/plugins/plugin.h"

typedef struct {
    const char *kernel, *queue;
    MazeRequest maze;
    SearchOptions search;
    const char *picture, *steps, *path; /* the outputs; each may be NULL */
    uint64_t fit;
    bool shows_explored, verifies, sanitizes, json;
} SolveOptions;

typedef struct {
    SolveOptions options;
    const char *source;
    SolverRequest request;
    Plugin users_kernel, users_queue; /* each has no library unless it is a file */
    Kernel loaded_kernel;

    LoadedMaze loaded;
    Solver solver;
    Solution solution;
    double load_seconds, build_seconds, prepare_seconds, search_seconds;
    Account account;
    int64_t peak_bytes; /* until the search ended */
} SolveJob;

void declare_solve_flags(Bindings *bindings, void *options);

/* Checks all that can be checked without the maze, builds users' files, and fills in the request.
 */
bool solve_check_request(SolveJob *job);

void solve_print_json(const SolveJob *job);
void solve_print_summary(const SolveJob *job, FILE *stream);
bool solve_writes_to_standard_output(const SolveOptions *options);
