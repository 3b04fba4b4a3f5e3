/* One run of `solve`, and how it is told. */
#pragma once

#include "bench/cli/commands.h"
#include "bench/cli/maze_request.h"
#include "bench/pictures/pictures.h"
#include "bench/plugins/plugin.h"

typedef struct {
    const char *kernel, *queue;
    MazeRequest maze;
    SearchOptions search;
    const char *picture, *steps, *path; /* the outputs; each may be NULL */
    const char *scenario;
    uint64_t fit, queries;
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

/* Steps of both one query and many. `mark` is when the last step ended, and is moved on. */
bool solve_load_users_files(SolveJob *job);
bool solve_prepare(SolveJob *job, const Maze *maze, double *mark);
void solve_free_solver(SolveJob *job);

static inline bool solve_has_many_queries(const SolveOptions *options) {
    return options->queries || options->scenario;
}

static inline bool solve_has_users_code(const SolveJob *job) {
    return job->users_kernel.library || job->users_queue.library;
}

Status solve_many(SolveJob *job);

void solve_print_json(const SolveJob *job);
void solve_print_summary(const SolveJob *job, FILE *stream);
bool solve_writes_to_standard_output(const SolveOptions *options);
