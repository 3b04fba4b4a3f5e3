/* Rankings of rivals. docs/method.md gives the rules, and docs/formats.md the fields. */
#pragma once

#include "bench/results/contest.h"
#include "bench/results/statistics.h"

typedef struct {
    const char *name;
    const Record *record; /* its first, for what kind of rival it is */
    size_t rival;         /* in the contest */
    size_t rank;
    bool is_tied;
    bool may_be_fastest; /* it ranks lower, but its times vary too much to tell it from the first */
    Ratio ratio;         /* to the baseline */
    Ratio to_best;
    double time, ns_per_operation, length_over_shortest;
    double queue_peak_bytes, max_bytes_used; /* the largest on any instance; NAN if not known */
    bool memory_is_unknown;
} Placing;

/* A rival of the contest that has no place in this ranking, and one instance that is the reason. */
typedef struct {
    const char *rival, *instance, *status;
} Absence;

/* The fastest peer's time over that of the search of ours that it rivals. */
typedef struct {
    const char *ours, *peer;
    Ratio ratio;
} Lead;

typedef struct {
    ContestKind kind;
    char *title;
    LIST(Placing) placings; /* from the least time to the most */
    size_t baseline;        /* among them */
    size_t workloads, instances;
    double floor_ns_per_operation;
    bool pops_singly;          /* in its tuned searches */
    bool mixes_loops;          /* as results from before rivals were given the same loop may */
    LIST(const char *) pooled; /* the workloads */
    LIST(Absence) missing;
    LIST(const char *) left_out; /* the contest's instances that some rival here did not run */
    LIST(Lead) against_peers;
} Ranking;

typedef struct {
    Ranking *at;
    size_t count, capacity;
    Contests contests; /* which own the texts */
} Rankings;

/* Ratios are to `baseline` where it is a rival, and otherwise to the fastest. Borrows the results.
 */
Rankings rank_results(const Results *results, const char *baseline);

/* With seeds pooled, but no families or sweeps. */
Rankings rank_each_workload(const Results *results);
void rankings_free(Rankings *rankings);

json_t *rankings_to_json(const Rankings *rankings);
