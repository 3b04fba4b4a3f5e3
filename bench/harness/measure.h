/* What a worker does for each kind of benchmark. */
#pragma once

#include "bench/harness/counters.h"
#include "bench/harness/subject.h"
#include "core/trace.h"

/* Runs only while the thing being measured does. */
typedef struct {
    double seconds, cpu_seconds;
    double counts[MOST_COUNTERS];
} Stopwatch;

void stopwatch_start(Stopwatch *watch);
void stopwatch_stop(Stopwatch *watch);

typedef struct {
    Graph graph;
    int64_t bytes;
    bool is_built;
} BuiltGraph;

/* What a group's benchmarks share in a worker. Each part is made when first needed, and kept. */
typedef struct {
    const Subject *subject;
    bool is_open;
    OpenSubject open;
    int64_t maze_bytes;
    uint64_t *shortest; /* for each query, by the reference search */
    BuiltGraph graphs[LEVEL_COUNT][2];
    LIST(struct PeerForm {
        const Graph *graph;
        void *(*prepare)(const Graph *);
        void *form;
        int64_t bytes;
    }) peer_forms;
    json_t *operations; /* counts of logical queue operations, by search */
    Bytes png;
    Trace trace;
} Workbench;

/* One benchmark's state in a worker. */
typedef struct {
    Workbench *bench;
    Task task;
    const QueueType *queue;
    const Kernel *kernel;
    SearchSetup setup;
    bool is_optimal;
    int64_t input_bytes;  /* of the maze and the graph that it runs on */
    uint64_t fingerprint; /* of its answers in the checking pass, which each sample must match */
    uint32_t *decreased;
    double *query_seconds;
} Trial;

typedef enum { READY, NOT_APPLICABLE, REFUSED } Readiness;

typedef struct {
    /* Makes what the benchmark needs. Anything but READY sets the error. */
    Readiness (*prepare)(Trial *trial);
    /* One untimed pass, which verifies and adds counts and memory to `fields`. */
    bool (*check)(Trial *trial, json_t *fields);
    /* One timed iteration. Fails if its answer is not the one that was checked. */
    bool (*time)(Trial *trial, Stopwatch *watch);
} Measurer;

extern const Measurer gen_measurer, decode_measurer, build_measurer, search_measurer,
    queue_measurer;

/* Queries are timed in at most this many consecutive bins, each of which counts as an instance. */
enum { MOST_QUERY_BINS = 64 };

bool workbench_open_maze(Workbench *bench);

/* NULL on failure. */
const BuiltGraph *workbench_graph(Workbench *bench, GraphLevel level, int threads);
GraphRequest workbench_request(const Workbench *bench, GraphLevel level, int threads);

/* Call right after the pass, with what usage_restart_resident_peak() gave before it. */
void note_memory(const Trial *trial, json_t *fields, uint64_t resident_before, int64_t graph_bytes,
                 int64_t state_bytes, int64_t queue_bytes);
void note_queue(const Trial *trial, json_t *fields, const QueueCounts *counts);
