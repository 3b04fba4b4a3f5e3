/* The benchmarks of a run, in groups that share a maze or a workload. */
#pragma once

#include <limits.h>

#include "bench/results/results.h"
#include "bench/settings.h"

typedef enum { STAGE_GEN, STAGE_DECODE, STAGE_BUILD, STAGE_SEARCH, STAGE_QUEUE } Stage;
extern const char *const stage_names[];

/* What a group's benchmarks share. It and Task hold no pointers, as they are sent to a worker. */
typedef struct {
    char source[PATH_MAX], scenario[PATH_MAX];
    MazeOptions options;
    uint64_t queries, query_seed;
    bool is_workload;
    Checksums checksums; /* of its files, when the run was planned */
} Subject;

/* What only a worker can find out about a user's queue. Zeroed, they are a built-in's. */
typedef struct {
    bool pops_singly;
    Account at_load; /* its static storage, and what it allocates before any queue is created */
} QueueTraits;

typedef struct {
    Stage stage;
    GraphLevel level;
    int threads;
    char kernel[32];
    char queue[PATH_MAX]; /* a built-in's name, the path of a user's library, or empty */
    Account queue_at_load;
    SearchOptions options;
    bool counts_operations; /* it will be ranked against other queues */
} Task;

typedef struct {
    Record record; /* owned; with no samples, and no facts but its files' checksums */
    Task task;
    Effort effort;
    const char *objection; /* why it does not apply, or NULL */
    const char *fault;     /* why its queue must not be timed, or NULL */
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
} Plan;

/* Reads the suite, checks every input, and builds users' queues. */
bool plan_create(const Settings *settings, Plan *plan);
void plan_free(Plan *plan);

/* Drops the benchmarks that the results have. */
void plan_drop_finished(Plan *plan, const Results *results);

/* Adds one block's benchmarks. */
bool plan_add_block(Plan *plan, const Settings *block);
