#include <math.h>

#include "bench/results/json.h"
#include "bench/results/record_fields.h"
#include "bench/results/results_json.h"
#include "core/error.h"
#include "core/text.h"

static void read_field(const json_t *row, const RecordField *field, Record *record) {
    const json_t *value = json_object_get(row, field->key);
    if (field->kind == FIELD_TEXT)
        append_text(&FIELD_IN(record, field, char *), "%s", text_in(row, field->key));
    else if (field->kind == FIELD_SHORT_TEXT)
        snprintf(&FIELD_IN(record, field, char), SHORT_TEXT_BYTES, "%s", text_in(row, field->key));
    else if (field->kind == FIELD_CHECKSUM)
        FIELD_IN(record, field, uint64_t) = strtoull(text_in(row, field->key), nullptr, 16);
    else
        FIELD_IN(record, field, double) =
            json_is_boolean(value) ? json_is_true(value) : number_in(row, field->key);
}

static Record read_record(const json_t *row, const char *name) {
    Record record = record_create((Label){.name = name});
    for (const RecordField *field = record_fields; field->key; field++)
        read_field(row, field, &record);
    const json_t *length = json_object_get(row, "length");
    record.facts.length_is_real = json_is_real(length);
    record.facts.length = json_is_integer(length) ? (long double)json_integer_value(length)
                                                  : number_in(row, "length");
    return record;
}

static Sample read_sample(const json_t *row, TimeUnit unit) {
    const json_t *times = json_object_get(row, "query_times");
    Sample sample = {number_in(row, "iterations"),
                     number_in(row, "real_time") * nanoseconds_in(unit),
                     number_in(row, "cpu_time") * nanoseconds_in(unit),
                     .query_bins = lesser_of(json_array_size(times), MOST_QUERY_BINS)};
    for (int i = 0; i < MOST_COUNTERS; i++)
        sample.counts[i] =
            *text_in(row, counter_names[i]) ? COUNT_UNAVAILABLE : number_in(row, counter_names[i]);
    for (size_t bin = 0; bin < sample.query_bins; bin++)
        sample.query_times[bin] = json_number_value(json_array_get(times, bin));
    return sample;
}

/* Aggregates are left out, since the samples give them again. */
static bool read_samples(const json_t *rows, Results *results) {
    Record *last = nullptr;
    size_t index;
    const json_t *row;
    json_array_foreach (rows, index, row) {
        const char *name = text_in(row, "run_name");
        if (*name && strcmp(text_in(row, "run_type"), "aggregate") == 0)
            continue;
        int unit;
        if (!*name || !(number_in(row, "real_time") > 0) ||
            !parse_choice(span_of(text_in(row, "time_unit")), "unit", time_unit_names, &unit))
            return FAIL("benchmark row %zu has no name, or no time with its unit", index + 1);
        if (!last || strcmp(last->label.name, name) != 0) {
            LIST_APPEND(results->records, read_record(row, name));
            last = &results->records.at[results->records.count - 1];
        }
        LIST_APPEND(last->samples, read_sample(row, unit));
    }
    return true;
}

static void read_not_measured(const json_t *rows, Results *results) {
    size_t index;
    const json_t *row;
    json_array_foreach (rows, index, row) {
        Record record = read_record(row, text_in(row, "name"));
        record.status = BENCHMARK_FAILED;
        for (int status = BENCHMARK_NOT_APPLICABLE; benchmark_status_names[status]; status++)
            if (strcmp(text_in(row, "status"), benchmark_status_names[status]) == 0)
                record.status = status;
        record.reason = copy_text(text_in(row, "reason"));
        LIST_APPEND(results->records, record);
    }
}

static bool read_results(const json_t *document, Results *results) {
    const json_t *rows = json_object_get(document, "benchmarks"),
                 *not_measured = json_object_get(document, "not_measured"),
                 *against = json_object_get(document, "against");
    *results = (Results){.context = json_incref(json_object_get(document, "context"))};
    const double version = number_in(results->context, "format_version");
    if (!json_is_array(rows) || !(version >= 1))
        return FAIL("this is not a mazebench results file");
    if (version > RESULTS_VERSION)
        return FAIL("it is of format version %g, which needs a newer mazebench", version);
    if (json_is_true(json_object_get(results->context, "aggregates_only")))
        return FAIL("this is an export of aggregates; give the file with every sample, which is "
                    "NAME.samples.json beside it, or else is under results/");
    if (not_measured && !json_is_array(not_measured))
        return FAIL("not_measured is not an array");
    if (!read_samples(rows, results))
        return false;
    read_not_measured(not_measured, results);
    if (!against)
        return true;
    results->against = ALLOCATE(Results, 1);
    return read_results(against, results->against);
}

bool results_parse(Bytes bytes, Results *results) {
    *results = (Results){};
    if (!text_check(bytes))
        return false;
    const Span text = lines_of(bytes).rest;
    json_error_t error;
    json_t *document = json_loadb(text.at, span_length(text), 0, &error);
    if (!document)
        return FAIL("line %d: this is not JSON: %s", error.line, error.text);
    const bool valid = read_results(document, results);
    json_decref(document);
    return valid;
}

bool results_load(const char *path, Results *results) {
    *results = (Results){};
    Bytes bytes;
    if (!file_read(path, &bytes))
        return false;
    const bool valid = results_parse(bytes, results);
    free(bytes.at);
    if (!valid)
        error_locate("%s", path);
    return valid;
}
