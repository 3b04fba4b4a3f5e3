/* The results of a run. */
#pragma once

#include <jansson.h>

#include "bench/results/name_filter.h"
#include "bench/results/record.h"
#include "core/names.h"

/* The method rises when figures stop being comparable with those from before. */
enum { RESULTS_VERSION = 1, METHOD_VERSION = 2 };

typedef enum { UNIT_NS, UNIT_US, UNIT_MS, UNIT_S, UNIT_ANY } TimeUnit;
extern const char *const time_unit_names[]; /* ends with NULL */

double nanoseconds_in(TimeUnit unit);

/* How results are written. Zeroed, they are whole. */
typedef struct {
    unsigned counters; /* a bit for each that the console is to show */
    TimeUnit unit;
    bool has_one_unit; /* on the console too */
    bool aggregates_only, is_coloured;
} Presentation;

typedef struct Results {
    json_t *context; /* owned: a free-form description of the machine, the build and the command */
    LIST(Record) records;
    struct Results *against; /* owned; the older version's, from `run --against` */
    Presentation shown;
} Results;

void results_free(Results *results);

/* Adds the records' names, and gives for each the index of the first record with that name. The
 * caller frees both. */
size_t *results_index(const Results *results, Names *names);

void results_keep_matching(Results *results, const NameFilter *filter);
