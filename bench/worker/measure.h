/* What a worker does for each kind of benchmark. */
#pragma once

#include "bench/plan/subject.h"
#include "bench/worker/rehearsal.h"
#include "bench/worker/stopwatch.h"
#include "kernels/search/searcher.h"

typedef struct {
    Graph graph;
    int64_t bytes;
    bool is_built;
} BuiltGraph;

/* A graph in a kernel's own form, or its index. */
typedef struct {
    void *made;
    int64_t bytes;
} Groundwork;

/* What a queue holds from its loading on, in all its benchmarks, such as a pool that it keeps. */
typedef struct {
    const QueueType *queue;
    Account account;
} QueueLedger;

/* What is known of a query's shortest length. */
typedef struct {
    enum { KNOWN_NOT, KNOWN_AS_PUBLISHED, KNOWN_BY_A_RIVAL, KNOWN_BY_REFERENCE } how;
    uint64_t length; /* in the last two cases */
} Shortest;

/* What a group's benchmarks share in a worker. Each part is made when first needed, and kept. */
typedef struct {
    const Subject *subject;
    bool is_open;
    OpenSubject open;
    int64_t maze_bytes;
    Shortest *shortest; /* for each query */
    uint64_t sampled;   /* how many the reference searched, if it left others to the rivals */
    uint64_t disputes;  /* how often it was called in since */
    uint64_t wrong_lengths, first_wrong_line; /* that the scenario has been found to publish */
    BuiltGraph graphs[LEVEL_COUNT][2];
    Names groundwork_names;
    LIST(Groundwork) groundwork;
    LIST(QueueLedger) ledgers;
    Names counted_searches;
    WordList operations; /* the logical queue operations in each of those */
    Bytes png;
    Trace trace;
    Checksums checksums;
} Workbench;

/* One benchmark's state in a worker. */
typedef struct {
    Workbench *bench;
    Task task;
    const QueueType *queue;
    const Kernel *kernel;
    Searcher searcher; /* open, and with no state of its own */
    bool is_optimal, has_shown_paths;
    bool does_not_fit;   /* its check failed only because its queue's keys are too narrow */
    uint64_t disputes;   /* the workbench's, when it last showed them */
    int team_size;       /* that its last sample had */
    int64_t input_bytes; /* of the maze and the graph that it runs on */
    int64_t index_bytes;
    int64_t kept_bytes;   /* that its last checking pass allocated and did not free */
    uint64_t fingerprint; /* of its answers in the checking pass, which each sample must match */
    Rehearsal rehearsal;  /* of a replay */
} Trial;

/* What the iterations of one sample add to. */
typedef struct {
    Stopwatch watch;
    double query_seconds[MOST_QUERY_BINS];
    size_t query_bins;
    bool is_last; /* so this iteration's answer is verified in full */
} Timing;

typedef struct {
    /* Makes what the benchmark needs. Any status but BENCHMARK_MEASURED sets the error. */
    BenchmarkStatus (*set_up)(Trial *trial);
    /* One untimed pass, which verifies, and finds the counts and the memory. */
    bool (*check)(Trial *trial, Facts *facts);
    /* One timed iteration. Fails if its answer is not the one that was checked. */
    bool (*time)(Trial *trial, Timing *timing);
} Measurer;

extern const Measurer gen_measurer, decode_measurer, build_measurer, prepare_measurer,
    search_measurer, queue_measurer;

bool workbench_open_maze(Workbench *bench);

/* Fails if a file is not what it was when the run was planned. */
bool workbench_identify(Workbench *bench, Checksums found);

/* Runs the reference search on the queries that have no published length, unless that is done. Of
 * many queries it takes only a sample, if `rivals_agree`: an exact search will answer the rest. */
void workbench_find_shortest(Workbench *bench, bool rivals_agree);
void workbench_ask_reference(Workbench *bench, size_t index);

/* NULL on failure. */
const BuiltGraph *workbench_graph(Workbench *bench, GraphLevel level, int threads);

/* For the stages that prepare and search. The second converts, and for a search prepares. It runs a
 * user's code, and so is asked for apart, within a time. */
BenchmarkStatus set_up_search(Trial *trial);
BenchmarkStatus equip_search(Trial *trial);

typedef struct {
    uint64_t found, solvable, settled, cost;
    double length, shortest; /* of the queries that were found */
    Outcome outcome;         /* of the last query that was not */
} Tally;

/* Walks the answer to one of the workbench's queries, and holds it to what is known. */
bool verify_query(const Trial *trial, size_t index, const Answer *answer, Tally *tally);

/* A pass of its own, with the clock read after each query. */
void time_each_query(const Trial *trial, Facts *facts);

/* For --explain: the time of single operations, and their counts. */
bool explain_queue(const Trial *trial, Explanation *explanation);

/* The counts and the memory of one checking pass. */
typedef struct {
    Observer observer;
    uint64_t resident_before, resident_growth;
} Audit;

/* What this thread allocates is state, outside a queue's operations. What any other thread does is
 * the queue's, or else state too. */
void audit_start(Audit *audit, Trial *trial);

/* Call it before a verifier adds memory of its own. */
void audit_read_resident(Audit *audit);

/* Call it once the queue is destroyed. */
void audit_finish(Audit *audit, Trial *trial, int64_t graph_bytes, Facts *facts);
void note_queue(const Trial *trial, const QueueCounts *counts, Facts *facts);
