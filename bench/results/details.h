/* The tables that may follow a maze's or a workload's own. */
#pragma once

#include "bench/results/results.h"
#include "bench/results/table.h"

/* The name without its maze, which is the table's title. */
void add_short_name(Table *table, const Record *record);

/* Where a search has an index, or there are queries enough for percentiles. */
void print_queries(FILE *stream, const Results *results, const Record *const *records,
                   size_t count);

/* After --explain. */
void print_explanations(FILE *stream, const Record *const *records, size_t count);
