/* What a queue is timed on by itself: a trace file, a search's trace, or a synthetic sequence. */
#pragma once

#include "api/solver.h"
#include "kernels/queues/traces/trace.h"

/* The texts are borrowed. `instance_of` is the name without its seed. */
typedef struct {
    const char *source, *name, *instance_of, *family;
    uint64_t checksum; /* of a file's operations */
} WorkloadName;

typedef LIST(WorkloadName) WorkloadNames;

/* Checks the workload as far as is quick, and adds a name for each of its seeds. New texts are kept
 * in `texts`. With `must_fit`, one that needs more memory than there is fails. */
bool workload_describe(const char *source, bool must_fit, TextList *texts, WorkloadNames *names);

/* The caller frees the trace, even on failure. */
bool workload_load(const char *source, Trace *trace);

/* Each runs a search, untimed, on one plain queue, to see its logical queue operations. */
uint64_t count_queue_operations(const Searcher *open, const Queries *queries);
bool trace_query(const Searcher *open, Query query, Trace *trace);
bool trace_search(const Maze *maze, SolverRequest request, Trace *trace);
