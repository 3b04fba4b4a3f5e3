/* Results as Google Benchmark's JSON, with fields of our own. docs/formats.md defines it. */
#pragma once

#include "bench/results/results.h"
#include "core/file.h"

/* The caller frees the results, even on failure. */
bool results_parse(Bytes bytes, Results *results);
bool results_load(const char *path, Results *results);

/* The context, a row for each sample and aggregate, and what was not measured. */
json_t *results_to_json(const Results *results);

/* The fields that all of a benchmark's rows have, with its status if it was not measured. */
json_t *record_to_json(const Record *record);
