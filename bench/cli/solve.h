/* One run of `solve`, and how it is told. */
#pragma once

#include "bench/pictures/pictures.h"
#include "bench/settings.h"

typedef struct {
    const Settings *settings;
    const char *source;
    const char *picture, *steps, *path; /* the outputs; each may be NULL */
    LoadedMaze loaded;
    Graph graph;
    Solution solution;
    double load_seconds, build_seconds, search_seconds;
    Account account;
    int64_t peak_bytes; /* until the search ended */
} SolveJob;

void solve_print_json(const SolveJob *job);
void solve_print_summary(const SolveJob *job, FILE *stream);
