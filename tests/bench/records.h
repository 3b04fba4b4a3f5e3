/* Results whose answers are known. */
#pragma once

#include <math.h>

#include "bench/results/results.h"
#include "tests/support.h"

/* Ten samples that all take `time`. A maze's name, up to any '#', is the name without its seed. */
static inline Record *add_record(Results *results, Label label, double time) {
    const char *subject = label.maze ? label.maze : label.workload;
    char *name = format_text("%s/%s/%s", subject, label.kernel ? label.kernel : "", label.queue),
         *unseeded = format_text("%.*s", (int)strcspn(subject, "#"), subject);
    label.name = name;
    label.instance_of = unseeded;
    Record record = record_create(label);
    free(name);
    free(unseeded);
    for (int i = 0; time > 0 && i < 10; i++) {
        Sample sample = sample_none();
        sample.real_time = time;
        LIST_APPEND(record.samples, sample);
    }
    LIST_APPEND(results->records, record);
    return &results->records.at[results->records.count - 1];
}

static inline Record *add_replay(Results *results, const char *workload, const char *queue,
                                 double time) {
    return add_record(results, (Label){.workload = workload, .family = "traces", .queue = queue},
                      time);
}

static inline Record *add_search(Results *results, const char *maze, const char *kernel,
                                 double time) {
    Record *record = add_record(
        results,
        (Label){
            .maze = maze, .family = "mazes", .graph = "grid", .kernel = kernel, .queue = "none"},
        time);
    record->facts.found = record->facts.solvable = 1;
    return record;
}

static inline void not_measured(Record *record, BenchmarkStatus status) {
    record->status = status;
    record->reason = copy_text("a reason");
}

/* Roughly normal, with a standard deviation of 1. */
static inline double random_normal(uint64_t *random) {
    double sum = 0;
    for (int i = 0; i < 12; i++)
        sum += (double)random_below(random, 1000) / 1000 - 0.4995;
    return sum;
}

#define ASSERT_CLOSE(actual, expected)                                                             \
    cr_assert_float_eq(actual, expected, 1e-9 * (expected), "%g is not %g", (double)(actual),      \
                       (double)(expected))
