/* Runs of the same benchmarks, one after another. */
#pragma once

#include "bench/results/join.h"

/* For runs that are oldest first: each one's times, and its comparison with the last run that had
 * each benchmark. The last is also compared with the first. NULL if no benchmark recurs. */
json_t *history_to_json(const StoredRuns *runs, double threshold);
