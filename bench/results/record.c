#include "bench/results/record.h"

#include <math.h>
#include <string.h>

#include "bench/results/record_fields.h"
#include "bench/results/statistics.h"

const char *const benchmark_status_names[] = {"measured", "not applicable", "failed", "crashed",
                                              "timeout",  "refused",        nullptr};

// clang-format off
#define TEXT(name) {#name, FIELD_TEXT, offsetof(Record, label.name)}
#define NUMBER(name) {#name, FIELD_COUNT, offsetof(Record, name)}
#define FACT(kind, name) {#name, FIELD_##kind, offsetof(Record, facts.name)}
#define CHECKSUM(name) {#name "_checksum", FIELD_CHECKSUM, offsetof(Record, facts.checksums.name)}
#define EXPLAINED(kind, key, member) {key, FIELD_##kind, offsetof(Record, facts.explanation.member)}
#define PERCENTILE(name, part) {#name "_" #part, FIELD_COUNT, offsetof(Record, facts.explanation.name.part)}
#define LATENCY(name) PERCENTILE(name, p50), PERCENTILE(name, p99), PERCENTILE(name, p999), PERCENTILE(name, max)
#define EVENT(name) EXPLAINED(REAL, #name "_per_operation", per_operation.name)

const RecordField record_fields[] = {
    TEXT(stage), NUMBER(threads), TEXT(maze), TEXT(workload), TEXT(family), TEXT(source),
    TEXT(instance_of), TEXT(sweep), TEXT(maze_options), TEXT(kernel_options), TEXT(graph),
    TEXT(kernel), TEXT(peer_of), TEXT(queue), NUMBER(family_index), NUMBER(machine),
    NUMBER(sitting),

    FACT(COUNT, peak_resident_bytes), FACT(COUNT, max_bytes_used), FACT(COUNT, graph_bytes),
    FACT(COUNT, state_bytes), FACT(COUNT, queue_peak_bytes), FACT(COUNT, mapped_bytes),
    FACT(COUNT, untracked_resident_bytes), FACT(COUNT, index_bytes),

    FACT(COUNT, pixels), FACT(COUNT, nodes), FACT(COUNT, queries), FACT(COUNT, solvable),
    FACT(COUNT, found), FACT(COUNT, settled), FACT(FLAG, optimal), FACT(REAL, length_over_shortest),
    FACT(COUNT, skipped_queries), FACT(COUNT, wrong_published_lengths),
    FACT(COUNT, first_wrong_line), FACT(COUNT, reference_queries), FACT(COUNT, query_ns_p50),
    FACT(COUNT, query_ns_p99),
    FACT(COUNT, start_x), FACT(COUNT, start_y), FACT(COUNT, goal_x), FACT(COUNT, goal_y),

    FACT(COUNT, operations), FACT(COUNT, items), FACT(COUNT, pushes), FACT(COUNT, pops),
    FACT(COUNT, stale_pops), FACT(COUNT, decrease_keys), FACT(COUNT, queue_peak_items),
    FACT(COUNT, entry_bytes), FACT(FLAG, batches), FACT(FLAG, has_decrease_key),
    FACT(FLAG, monotone_only), FACT(FLAG, removes), FACT(COUNT, key_bits), FACT(COUNT, item_bits),
    FACT(FLAG, double_keys), FACT(SHORT_TEXT, outcome),

    LATENCY(push_ns), LATENCY(pop_ns), EVENT(instructions), EVENT(cache_misses),
    EVENT(branch_misses), EXPLAINED(SHORT_TEXT, "counted_by", counted_by),

    CHECKSUM(maze), CHECKSUM(queries), CHECKSUM(trace), CHECKSUM(queue_file),
    CHECKSUM(kernel_file),
    {},
};
// clang-format on

static Record record_without_numbers(Label label) {
    Record record = {.label = label, .facts.length = NAN};
    for (const RecordField *field = record_fields; field->key; field++)
        if (field->kind == FIELD_COUNT || field->kind == FIELD_REAL || field->kind == FIELD_FLAG)
            FIELD_IN(&record, field, double) = NAN;
    return record;
}

static void copy_texts(Record *record) {
    record->label.name = copy_text(record->label.name);
    for (const RecordField *field = record_fields; field->key; field++) {
        const char **text =
            field->kind == FIELD_TEXT ? &FIELD_IN(record, field, const char *) : nullptr;
        if (text)
            *text = copy_text(*text ? *text : "");
    }
}

Record record_create(Label label) {
    Record record = record_without_numbers(label);
    copy_texts(&record);
    return record;
}

Record record_like(const Record *original) {
    Record record = *original;
    record.status = BENCHMARK_MEASURED;
    record.reason = nullptr;
    memset(&record.samples, 0, sizeof record.samples);
    copy_texts(&record);
    return record;
}

void record_free(Record *record) {
    free((char *)record->label.name);
    for (const RecordField *field = record_fields; field->key; field++)
        if (field->kind == FIELD_TEXT)
            free(FIELD_IN(record, field, char *));
    free(record->reason);
    free(record->samples.at);
    *record = (Record){};
}

Facts facts_none() {
    return record_without_numbers((Label){}).facts;
}

Sample sample_none() {
    Sample sample = {.iterations = NAN, .real_time = NAN, .cpu_time = NAN};
    for (int i = 0; i < MOST_COUNTERS; i++)
        sample.counts[i] = NAN;
    return sample;
}

const char *record_subject(const Record *record) {
    return *record->label.maze ? record->label.maze : record->label.workload;
}

bool record_is_fault(const Record *record) {
    return record->status > BENCHMARK_NOT_APPLICABLE;
}

bool record_is_preparing(const Record *record) {
    return strcmp(record->label.stage, "prepare") == 0;
}

bool record_has_index(const Record *record) {
    return !record_is_preparing(record) && !isnan(record->facts.index_bytes);
}

bool record_is_floor(const Record *record) {
    return strcmp(record->label.queue, "floor") == 0;
}

bool record_memory_is_unknown(const Record *record) {
    return record->facts.mapped_bytes > 0 || record->facts.untracked_resident_bytes > 0;
}

bool records_share_rounds(const Record *a, const Record *b) {
    return !islessgreater(a->machine, b->machine) && fmax(a->sitting, 0) == fmax(b->sitting, 0);
}

double *record_times(const Record *record) {
    double *times = ALLOCATE(double, record->samples.count);
    for (size_t i = 0; i < record->samples.count; i++)
        times[i] = record->samples.at[i].real_time;
    return times;
}

double record_time_quantile(const Record *record, double share) {
    double *times = record_times(record), time = quantile_of(times, record->samples.count, share);
    free(times);
    return time;
}
