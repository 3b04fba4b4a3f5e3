/* The keys of a benchmark's spec, which are the axes of a sweep. */
#pragma once

#include "bench/results/results.h"

/* Sets a field for each key, even at its default. A file has none. */
void set_axes(json_t *row, const Label *label);

/* Three or more mazes or workloads that were named one by one, and that are every combination of
 * some values, are labelled as the sweep that would give them. */
void results_find_sweeps(Results *results);
