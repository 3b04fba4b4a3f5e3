/* Old results against new. docs/method.md gives the rules for each verdict. */
#pragma once

#include <stdio.h>

#include "bench/results/results.h"
#include "bench/results/statistics.h"

typedef enum { TIME_UNCHANGED, TIME_SLOWER, TIME_FASTER, TIME_INCONCLUSIVE } TimeVerdict;
typedef enum { MEMORY_UNCHANGED, MEMORY_LARGER, MEMORY_SMALLER, MEMORY_UNKNOWN } MemoryVerdict;

typedef struct {
    const char *name;
    double old_time, new_time;
    Estimate log_ratio; /* with its sampling error alone */
    Ratio ratio;        /* the new time over the old, allowing for drift */
    TimeVerdict time;
    double old_bytes, new_bytes;
    MemoryVerdict memory;
    double instructions_ratio; /* NAN unless both were simulated */
    const char *more_of;       /* a simulated count that rose past the threshold, or NULL */
} Change;

/* A benchmark that cannot be compared. */
typedef struct {
    const char *name;
    char *reason;
} Loss;

typedef struct {
    const Results *old, *new;
    double threshold, drift, geometric_mean;
    bool is_paired, has_passed, methods_differ;
    size_t regressions, added;
    LIST(Change) changes;
    LIST(Loss) losses;
} Comparison;

/* With `is_paired`, sample i of both came from the same round. Borrows the results. */
Comparison compare_results(const Results *old, const Results *new, double threshold,
                           bool is_paired);
void comparison_free(Comparison *comparison);

json_t *comparison_to_json(const Comparison *comparison);
void comparison_print(FILE *stream, const Comparison *comparison, bool as_json);
