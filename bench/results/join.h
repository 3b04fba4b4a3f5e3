/* Several results files as one. */
#pragma once

#include "bench/results/results.h"

typedef struct {
    const char *path;
    Results results;
} StoredRun;

typedef LIST(StoredRun) StoredRuns;

/* The caller frees the runs, even on failure. */
bool runs_load(const TextList *paths, StoredRuns *runs);
void runs_free(StoredRuns *runs);

/* Oldest first. Runs of one second keep their order. */
void runs_sort_by_date(StoredRuns *runs);

/* Takes the records from the runs in order. The context is the first run's, with each one's own in
 * `machines`, and each record has the index of its `machine`. Where a name recurs, the first is
 * kept and the name is added to `repeated`. Fails if two runs give one name to different inputs.
 * The caller frees the results, even on failure.
 *
 * With `prefers_latest`, the order is from the last run to the first. A user's file may then have
 * changed, and what was timed on an earlier version of it is left out. */
bool results_join(StoredRuns *runs, bool prefers_latest, Results *joined, Names *repeated);
