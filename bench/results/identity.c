#include "bench/results/identity.h"

#include <string.h>

#include "bench/system.h"
#include "core/error.h"

typedef enum {
    INPUT_MAZE,
    INPUT_QUERIES,
    INPUT_TRACE,
    INPUT_QUEUE_FILE,
    INPUT_KERNEL_FILE,
    INPUT_KINDS
} InputKind;

static const char *const input_names[INPUT_KINDS] = {"the maze", "the queries or coordinates",
                                                     "the trace", "the queue", "the search"};

static uint64_t checksum_of(const Record *record, InputKind kind) {
    const Checksums *sums = &record->facts.checksums;
    return (uint64_t[INPUT_KINDS]){sums->maze, sums->queries, sums->trace, sums->queue_file,
                                   sums->kernel_file}[kind];
}

/* The caller frees it. */
static char *name_input(const Record *record, InputKind kind) {
    if (kind >= INPUT_QUEUE_FILE)
        return format_text("%s %s", input_names[kind],
                           kind == INPUT_QUEUE_FILE ? record->label.queue : record->label.kernel);
    return format_text("%s %s%s%s", input_names[kind], kind == INPUT_QUERIES ? "of " : "",
                       record_subject(record), record->label.maze_options);
}

void identities_add(Identities *known, const Results *results) {
    for (size_t i = 0; i < results->records.count; i++)
        for (InputKind kind = 0; kind < INPUT_KINDS; kind++) {
            const uint64_t sum = checksum_of(&results->records.at[i], kind);
            char *name = name_input(&results->records.at[i], kind);
            if (sum && names_add(&known->names, name) == known->checksums.count)
                LIST_APPEND(known->checksums, sum);
            free(name);
        }
}

/* The first of the record's inputs that is known with other content, or INPUT_KINDS. */
static InputKind first_to_differ(const Identities *known, const Record *record) {
    for (InputKind kind = 0; kind < INPUT_KINDS; kind++) {
        const uint64_t sum = checksum_of(record, kind);
        char *name = name_input(record, kind);
        const size_t index = names_find(&known->names, name);
        free(name);
        if (sum && index != NAME_ABSENT && known->checksums.at[index] != sum)
            return kind;
    }
    return INPUT_KINDS;
}

bool identities_check(const Identities *known, const Record *record) {
    const InputKind kind = first_to_differ(known, record);
    if (kind == INPUT_KINDS)
        return true;
    char *name = name_input(record, kind);
    error_set("%s had other content", name);
    free(name);
    return false;
}

bool identities_know_another_version(const Identities *known, const Record *record) {
    const InputKind kind = first_to_differ(known, record);
    return kind == INPUT_QUEUE_FILE || kind == INPUT_KERNEL_FILE;
}

void identities_free(Identities *known) {
    names_free(&known->names);
    free(known->checksums.at);
}

const char *differing_input(const Record *a, const Record *b) {
    for (InputKind kind = 0; kind < INPUT_QUEUE_FILE; kind++)
        if (checksum_of(a, kind) && checksum_of(b, kind) &&
            checksum_of(a, kind) != checksum_of(b, kind))
            return input_names[kind];
    return nullptr;
}

static bool lacks_checksum(const Record *record) {
    const Checksums *sums = &record->facts.checksums;
    return record->status == BENCHMARK_MEASURED &&
           (*record->label.workload ? !sums->trace
                                    : !sums->maze || (*record->label.kernel && !sums->queries));
}

void note_missing_checksums(const Results *results, const char *path) {
    for (size_t i = 0; i < results->records.count; i++)
        if (lacks_checksum(&results->records.at[i])) {
            tell("note: %s lacks checksums of its traces, queries or queue files, so they are "
                 "matched by name alone",
                 path);
            return;
        }
}
