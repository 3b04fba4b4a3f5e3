/* Whether an index is worth preparing: after how many queries it has saved the time that it took.
 */
#pragma once

#include "bench/results/results.h"

typedef struct {
    const Record *preparing; /* the quickest benchmark that built the search's index, or NULL */
    const Record *plain; /* the quickest exact search of the same queries with no index, or NULL */
    double queries;      /* NAN without both; infinite if the plain search is as quick */
} Payback;

Payback payback_of(const Results *results, const Record *search);

/* The mean over the queries of its median sample, in nanoseconds. */
double time_per_query(const Record *search);
