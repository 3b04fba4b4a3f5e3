/* The benchmarks of a run, in groups that share a maze or a workload. */
#pragma once

#include <limits.h>

#include "bench/machine/topology.h"
#include "bench/plan/block.h"
#include "bench/plugins/plugin.h"
#include "bench/results/results.h"

typedef enum {
    STAGE_GEN,
    STAGE_DECODE,
    STAGE_BUILD,
    STAGE_PREPARE,
    STAGE_SEARCH,
    STAGE_QUEUE
} Stage;
extern const char *const stage_names[];

/* What a group's benchmarks share. It and Task hold no pointers, as they are sent to a worker. */
typedef struct {
    char source[PATH_MAX], scenario[PATH_MAX];
    MazeOptions options;
    uint64_t queries, query_seed;
    bool is_workload;
    Checksums checksums; /* of its files, when the run was planned */
} Subject;

typedef struct {
    Stage stage;
    GraphLevel level;
    int threads;
    char kernel[PATH_MAX], queue[PATH_MAX]; /* a built-in's name, a user's library, or empty */
    char replayer[PATH_MAX];                /* the queue's, if its counts are to be simulated */
    Account kernel_at_load, queue_at_load;
    SearchOptions options;
    bool counts_operations; /* it will be ranked against other queues */
} Task;

static inline bool is_library(const char *identity) {
    return strchr(identity, '/');
}

typedef struct {
    Record record; /* owned; with no samples, and no facts but its files' checksums */
    Task task;
    Effort effort;
    const char *objection; /* why it does not apply, or NULL */
    const char *fault;     /* why its queue or kernel must not be timed, or NULL */
    bool takes_batches, queue_pops_singly;
} Benchmark;

typedef struct {
    const char *key;
    Subject subject;
    LIST(Benchmark) benchmarks;
} Group;

typedef struct {
    LIST(Group) groups;
    uint64_t checksum; /* of all names, before sharding */
    size_t benchmark_count;
    TextList inputs; /* the paths of every file read */
    TextList texts;  /* that the groups and their benchmarks point to */
    LIST(Plugin *) plugins;
    const char *new_version; /* the user's file that is set against an older one, or NULL */
} Plan;

typedef struct {
    uint64_t index, count; /* the count is 0 for a whole run */
} Shard;

/* What the command line says of a plan. */
typedef struct {
    Block block;
    const char *suite, *filter, *old_version;
    Shard shard;
    Placement placement;
    PagePolicy pages;
    bool sanitizes, explains;
    bool lists_only; /* so that nothing is refused for the memory that it would need */
} PlanRequest;

/* Reads the suite, checks every input, and builds users' files. The flags that were `given` take
 * the place of a suite's. */
bool plan_create(const PlanRequest *request, const GivenFlags *given, Plan *plan);
void plan_free(Plan *plan);

/* For --explain. Where the machine has no counters, gives each benchmark its queue's replayer. */
void plan_add_replayers(Plan *plan);

/* Gives every benchmark so many samples. With `is_dry`, each is of one iteration. */
void plan_set_repetitions(Plan *plan, uint64_t repetitions, bool is_dry);

/* Drops the benchmarks that the results have. */
void plan_drop_finished(Plan *plan, const Results *results);

/* Adds one block's benchmarks. */
bool plan_add_block(Plan *plan, const PlanRequest *request, const Block *block);
