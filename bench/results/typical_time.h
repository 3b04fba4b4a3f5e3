/* One time for each benchmark, from which every order and ratio follows, and the errors of those
 * ratios. All are natural logarithms of nanoseconds. docs/method.md gives the reasons. */
#pragma once

#include "bench/results/record.h"
#include "bench/results/statistics.h"

/* How much a benchmark's time is assumed to move between two runs of one build, at the least. */
#define LEAST_DRIFT 0.03

/* From the record's own samples alone. */
Estimate typical_time(const Record *record);

/* For rivals that were sampled in the same rounds. What slowed a whole round is taken out. */
void typical_times(const Record *const *rivals, size_t count, double *times);

/* The sampling error of a's time over b's, as an estimate of 0. */
Estimate paired_error(const Record *a, const Record *b);
Estimate unpaired_error(const Record *a, const Record *b);

/* The same for having drawn these queries and not others. Sets `bins` to the number that the two
 * were timed in, which is 1 for a single query. */
Estimate query_error(const Record *a, const Record *b, size_t *bins);
