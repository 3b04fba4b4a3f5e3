#include "bench/results/results.h"

#include <math.h>

const char *const time_unit_names[] = {"ns", "us", "ms", "s", nullptr};

double nanoseconds_in(TimeUnit unit) {
    return pow(1000, unit);
}

void results_free(Results *results) {
    for (size_t i = 0; i < results->records.count; i++)
        record_free(&results->records.at[i]);
    free(results->records.at);
    json_decref(results->context);
    if (results->against)
        results_free(results->against);
    free(results->against);
    *results = (Results){};
}

size_t *results_index(const Results *results, Names *names) {
    size_t *first = ALLOCATE(size_t, results->records.count);
    *names = (Names){};
    for (size_t i = 0, known = 0; i < results->records.count; i++)
        if (names_add(names, results->records.at[i].label.name) == known)
            first[known++] = i;
    return first;
}

void results_keep_matching(Results *results, const NameFilter *filter) {
    size_t kept = 0;
    for (size_t i = 0; i < results->records.count; i++)
        if (name_filter_accepts(filter, results->records.at[i].label.name))
            results->records.at[kept++] = results->records.at[i];
        else
            record_free(&results->records.at[i]);
    results->records.count = kept;
}
