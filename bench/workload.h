/* What a queue is timed on by itself: a trace file, a search's trace, or a synthetic sequence. */
#pragma once

#include "kernels/queues/traces/trace.h"
#include "kernels/search/search.h"

/* The texts last. `instance_of` is the name without its seed. */
typedef struct {
    const char *source, *name, *instance_of, *family;
    uint64_t checksum; /* of a file's operations */
} WorkloadName;

typedef LIST(WorkloadName) WorkloadNames;

/* Checks the workload as far as is quick, and adds a name for each of its seeds. */
bool workload_describe(const char *source, WorkloadNames *names);

/* The caller frees the trace, even on failure. */
bool workload_load(const char *source, Trace *trace);

/* Runs a kernel, untimed, on a plain queue, and returns its number of logical queue operations.
 * With a `trace`, there must be one query. */
uint64_t record_search(const Kernel *kernel, SearchSetup setup, const Query *queries, size_t count,
                       Trace *trace);
