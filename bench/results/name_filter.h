/* Google Benchmark's filter: a regular expression, which a leading '-' negates. */
#pragma once

#include <regex.h>

typedef struct {
    regex_t expression;
    bool is_negated;
} NameFilter;

bool name_filter_create(NameFilter *filter, const char *pattern);
bool name_filter_accepts(const NameFilter *filter, const char *name);
void name_filter_free(NameFilter *filter);
