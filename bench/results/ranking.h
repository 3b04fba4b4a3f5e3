/* Rankings of rivals, from results. docs/formats.md lists their fields. */
#pragma once

#include <jansson.h>

/* Returns an array. Ratios are to `baseline` where it is a rival, and otherwise to the fastest. */
json_t *rank_results(const json_t *results, const char *baseline);
