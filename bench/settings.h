/* Every flag of every command, in one table. A suite file uses the same names. */
#pragma once

#include "bench/load.h"
#include "bench/machine/topology.h"
#include "gen/spec.h"
#include "kernels/search/search.h"

typedef enum {
    FOR_GEN = 1,
    FOR_SOLVE = 2,
    FOR_RUN = 4,
    FOR_COMPARE = 8,
    FOR_REPORT = 16,
    FOR_CONVERT = 32,
    FOR_TRACE = 64,
    FOR_MERGE = 128,
    FOR_LIST = 256,
    FOR_SUITE = 512
} FlagScope;

typedef enum { FORMAT_CONSOLE = 1, FORMAT_JSON, FORMAT_CSV } ResultsFormat;

/* How long to measure. Zeroed, each is at its default. */
typedef struct {
    uint64_t repetitions, iterations;
    double min_time, warmup_time, time_each, timeout;
} Effort;

typedef struct {
    const struct Flag *flag;
    char *value;
} GivenFlag;

/* Zeroed, each is at its default. Texts live as long as the process. */
typedef struct {
    char *const *command; /* as typed, from the command's name on */
    TextList arguments;   /* that are not flags */
    TextList mazes, traces, kernels, queues, graphs, threads, stages, renames;
    const char *output, *ending, *steps, *path, *scenario, *suite, *against, *baseline, *filter,
        *width, *counters;
    LIST(GivenFlag) given; /* on the command line, in order, even where the value is the default */
    MazeOptions maze;
    SearchOptions search;
    MazeSpec spec;
    Effort effort;
    uint64_t fit, queries, shard, shard_count;
    double threshold;
    int format, out_format; /* ResultsFormat */
    int placement, pages;   /* Placement and PagePolicy */
    bool wants_help, json, explored, verify, sanitize, resume, list_only, in_sequence;
} Settings;

typedef struct Flag {
    const char *name, *value; /* `value` is NULL for a switch */
    unsigned scopes;
    bool (*set)(const struct Flag *flag, Settings *settings, char *value);
    size_t offset;
    double least, most;
    const char *help;
} Flag;

extern const Flag flags[]; /* ends with a NULL name */

/* Whether each use of it adds to a list. */
bool flag_repeats(const Flag *flag);

Settings settings_default(void);

/* The last value of a flag that this command takes once, or NULL. */
const char *last_of(const TextList *list);

/* The last --threads, or the default. */
int settings_threads(const Settings *settings);

/* For one value of --threads, or NULL. A sweep gives its largest. */
int threads_named(const char *text);

/* The last --graph; or else the junction graph, where the maze has one. */
bool chosen_level(const Settings *settings, const Maze *maze, GraphLevel *level);
