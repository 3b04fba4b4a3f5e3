#include <math.h>

#include "bench/results/axes.h"
#include "bench/results/json.h"
#include "bench/results/record_fields.h"
#include "bench/results/results_json.h"
#include "bench/results/statistics.h"
#include "core/checksum.h"

static void set_if_known(json_t *row, const char *key, FieldKind kind, double number) {
    if (isfinite(number))
        json_object_set_new(row, key,
                            kind == FIELD_FLAG    ? json_boolean(number > 0)
                            : kind == FIELD_COUNT ? json_integer(llround(number))
                                                  : json_real(number));
}

static void write_field(json_t *row, const RecordField *field, const Record *record) {
    if (field->kind == FIELD_TEXT || field->kind == FIELD_SHORT_TEXT) {
        const char *text = field->kind == FIELD_TEXT ? FIELD_IN(record, field, const char *)
                                                     : &FIELD_IN(record, field, char);
        set_text(row, field->key, *text ? text : nullptr);
    } else if (field->kind == FIELD_CHECKSUM) {
        const uint64_t sum = FIELD_IN(record, field, uint64_t);
        set_text(row, field->key, sum ? checksum_shown(sum).text : nullptr);
    } else {
        set_if_known(row, field->key, field->kind, FIELD_IN(record, field, double));
    }
}

json_t *record_to_json(const Record *record) {
    const Facts *facts = &record->facts;
    json_t *row = json_object();
    set_text(row, "name", record->label.name);
    for (const RecordField *field = record_fields; field->key; field++)
        write_field(row, field, record);
    set_axes(row, &record->label);
    set_count(row, "per_family_instance_index", 0);
    if (!isnan(facts->length))
        json_object_set_new(row, "length",
                            facts->length_is_real ? json_real((double)facts->length)
                                                  : json_integer((json_int_t)facts->length));
    if (record->status != BENCHMARK_MEASURED) {
        set_text(row, "status", benchmark_status_names[record->status]);
        set_text(row, "reason", record->reason);
    }
    return row;
}

static json_t *add_row(json_t *rows, const Record *record, json_t *fields, const char *aggregate) {
    const char *name = text_in(fields, "name");
    const int count = (int)record->samples.count;
    json_t *row =
        json_pack("{s:o, s:s, s:s, s:i, s:i}", "name",
                  json_sprintf("%s%s%s", name, aggregate ? "_" : "", aggregate ? aggregate : ""),
                  "run_name", name, "run_type", aggregate ? "aggregate" : "iteration",
                  "repetitions", count, "iterations", count);
    set_text(row, "aggregate_name", aggregate);
    json_object_update_missing(row, fields);
    json_array_append_new(rows, row);
    return row;
}

/* The two times, and then the counters. */
enum { SAMPLE_FIGURES = 2 + MOST_COUNTERS };

static const char *figure_key(int figure) {
    return figure == 0 ? "real_time" : figure == 1 ? "cpu_time" : counter_names[figure - 2];
}

static double figure_of(const Sample *sample, int figure, TimeUnit unit) {
    return figure == 0   ? sample->real_time / nanoseconds_in(unit)
           : figure == 1 ? sample->cpu_time / nanoseconds_in(unit)
                         : sample->counts[figure - 2];
}

static void write_sample(json_t *row, const Record *record, size_t index, TimeUnit unit) {
    const Sample *sample = &record->samples.at[index];
    set_count(row, "repetition_index", index);
    set_if_known(row, "iterations", FIELD_COUNT, sample->iterations);
    for (int figure = 0; figure < SAMPLE_FIGURES; figure++)
        if (figure_of(sample, figure, unit) == COUNT_UNAVAILABLE)
            set_text(row, figure_key(figure), "unavailable");
        else
            set_if_known(row, figure_key(figure), FIELD_REAL, figure_of(sample, figure, unit));
    for (size_t bin = 0; bin < sample->query_bins; bin++)
        json_array_append_new(member_of(row, "query_times", json_array),
                              json_integer(llround(sample->query_times[bin])));
    set_if_known(row, "items_per_second", FIELD_REAL,
                 1e9 * record->facts.settled / sample->real_time);
}

static void add_aggregates(json_t *rows, const Record *record, json_t *fields, TimeUnit unit) {
    enum { MEAN, MEDIAN, DEVIATION, VARIATION, AGGREGATES };
    static const char *const names[AGGREGATES] = {"mean", "median", "stddev", "cv"};
    json_t *added[AGGREGATES];
    for (int i = 0; i < AGGREGATES; i++) {
        added[i] = add_row(rows, record, fields, names[i]);
        set_text(added[i], "aggregate_unit", i == VARIATION ? "percentage" : "time");
    }
    const size_t count = record->samples.count;
    double *values = ALLOCATE(double, count);
    for (int figure = 0; figure < SAMPLE_FIGURES; figure++) {
        for (size_t i = 0; i < count; i++)
            values[i] = figure_of(&record->samples.at[i], figure, unit);
        const double mean = mean_of(values, count), deviation = deviation_of(values, count);
        if (!isfinite(mean))
            continue;
        set_real(added[MEAN], figure_key(figure), mean);
        set_real(added[MEDIAN], figure_key(figure), quantile_of(values, count, 0.5));
        set_real(added[DEVIATION], figure_key(figure), deviation);
        set_real(added[VARIATION], figure_key(figure), mean > 0 ? deviation / mean : 0);
    }
    free(values);
}

json_t *results_to_json(const Results *results) {
    const Presentation shown = results->shown;
    json_t *rows = json_array(), *not_measured = json_array(),
           *context = json_copy(results->context);
    for (size_t i = 0; i < results->records.count; i++) {
        const Record *record = &results->records.at[i];
        const bool has_aggregates = record->samples.count > 1;
        json_t *fields = record_to_json(record);
        if (record->status != BENCHMARK_MEASURED)
            json_array_append(not_measured, fields);
        else
            set_text(fields, "time_unit", time_unit_names[shown.unit]);
        for (size_t j = 0; j < record->samples.count && !(has_aggregates && shown.aggregates_only);
             j++)
            write_sample(add_row(rows, record, fields, nullptr), record, j, shown.unit);
        if (has_aggregates)
            add_aggregates(rows, record, fields, shown.unit);
        json_decref(fields);
    }
    if (shown.aggregates_only)
        set_flag(context, "aggregates_only", true);
    const bool has_against = results->against && !shown.aggregates_only;
    return json_pack("{s:o, s:o, s:o, s:o*}", "context", context, "benchmarks", rows,
                     "not_measured", not_measured, "against",
                     has_against ? results_to_json(results->against) : nullptr);
}
