#include "bench/results/name_filter.h"

#include <string.h>

#include "core/error.h"

bool name_filter_create(NameFilter *filter, const char *pattern) {
    pattern = pattern && strcmp(pattern, "all") != 0 ? pattern : ".";
    filter->is_negated = *pattern == '-';
    return regcomp(&filter->expression, pattern + filter->is_negated, REG_EXTENDED | REG_NOSUB) ==
               0 ||
           FAIL("the filter '%s' is not a regular expression", pattern);
}

bool name_filter_accepts(const NameFilter *filter, const char *name) {
    return (regexec(&filter->expression, name, 0, nullptr, 0) == 0) != filter->is_negated;
}

void name_filter_free(NameFilter *filter) {
    regfree(&filter->expression);
}
