/* One benchmark in a run's results: what it is, and what was found. docs/formats.md defines each
 * field, under the same name. */
#pragma once

#include "bench/machine/counters.h"
#include "core/memory.h"

enum { SHORT_TEXT_BYTES = 16 };

/* A text that does not apply is empty. */
typedef struct {
    const char *name, *stage, *maze, *workload, *source, *instance_of, *family, *sweep;
    const char *maze_options, *graph, *kernel, *kernel_options, *peer_of, *queue;
} Label;

/* What the inputs held. Each is 0 where there is no such input, or where it is not known. */
typedef struct {
    uint64_t maze, queries, trace, queue_file, kernel_file;
} Checksums;

typedef struct {
    double p50, p99, p999, max;
} Latency;

typedef struct {
    double instructions, cache_misses, branch_misses;
} EventCounts;

/* What --explain adds. */
typedef struct {
    Latency push_ns, pop_ns;
    EventCounts per_operation;
    char counted_by[SHORT_TEXT_BYTES];
} Explanation;

/* What the checking pass found. A figure that does not apply is NAN, and a flag is 0 or 1. It holds
 * no pointers, as a worker sends it. */
typedef struct {
    Checksums checksums;
    double pixels, nodes, queries, solvable, found, settled, optimal, length_over_shortest;
    double skipped_queries, wrong_published_lengths, first_wrong_line; /* of its scenario */
    double reference_queries; /* where the reference search took only a sample */
    double query_ns_p50, query_ns_p99;
    double start_x, start_y, goal_x, goal_y; /* of the first query on a bitmap */
    long double length;                      /* which holds any 64-bit sum exactly */
    bool length_is_real;
    char outcome[SHORT_TEXT_BYTES];

    double operations, items, pushes, pops, stale_pops, decrease_keys, queue_peak_items;
    double entry_bytes, batches, has_decrease_key, monotone_only, removes;
    double key_bits, item_bits, double_keys;
    Explanation explanation;

    double peak_resident_bytes, max_bytes_used, graph_bytes, state_bytes, queue_peak_bytes;
    double index_bytes;                            /* which is part of graph_bytes */
    double mapped_bytes, untracked_resident_bytes; /* either makes the queue's memory unknown */
} Facts;

/* Queries are timed in at most this many consecutive bins, each of which counts as an instance. */
enum { MOST_QUERY_BINS = 64 };

#define COUNT_UNAVAILABLE (-__builtin_inf())

/* Times are in nanoseconds, and like counts are for one iteration. */
typedef struct {
    double iterations, real_time, cpu_time;
    double counts[MOST_COUNTERS]; /* NAN unless it was counted or asked for */
    double query_times[MOST_QUERY_BINS];
    size_t query_bins;
} Sample;

typedef enum {
    BENCHMARK_MEASURED,
    BENCHMARK_NOT_APPLICABLE,
    BENCHMARK_FAILED,
    BENCHMARK_CRASHED,
    BENCHMARK_TIMED_OUT,
    BENCHMARK_REFUSED
} BenchmarkStatus;

extern const char *const benchmark_status_names[]; /* ends with NULL */

typedef struct {
    Label label; /* owned */
    double threads, family_index, machine, sitting;
    BenchmarkStatus status;
    char *reason; /* owned; NULL if it was measured */
    Facts facts;
    LIST(Sample) samples; /* in the order of their rounds */
} Record;

/* In a kernel's options, for a search that pops one entry at a time because a rival has to. */
#define POPS_SINGLY_OPTION "/pops:single"

/* With no facts and no samples. It copies the label's texts, and takes NULL for an empty one. */
Record record_create(Label label);

/* The same, with the original's label, numbers and facts. */
Record record_like(const Record *original);
void record_free(Record *record);

Facts facts_none();
Sample sample_none();

/* Its maze or workload. */
const char *record_subject(const Record *record);

/* Whether it went wrong, and did not merely fail to apply. */
bool record_is_fault(const Record *record);

/* It builds an index, and is no rival of the searches. */
bool record_is_preparing(const Record *record);

/* It is a search whose time leaves out the preparing of an index. */
bool record_has_index(const Record *record);

/* The replay loop with no queue in it, which is no rival. */
bool record_is_floor(const Record *record);
bool record_memory_is_unknown(const Record *record);

/* Whether sample i of both was taken in one round. */
bool records_share_rounds(const Record *a, const Record *b);

/* The samples' real times. The caller frees them. */
double *record_times(const Record *record);
double record_time_quantile(const Record *record, double share);
