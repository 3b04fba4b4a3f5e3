#include <math.h>

#include "bench/results/comparison.h"
#include "bench/results/json.h"
#include "bench/results/table.h"

static const char *const time_verdicts[] = {"unchanged", "slower", "faster", "inconclusive"};
static const char *const memory_verdicts[] = {"unchanged", "larger", "smaller", "unknown"};

static json_t *context_differences(const Comparison *comparison) {
    static const struct {
        const char *of, *key;
    } fields[] = {
        {"machine", "processor"},       {"machine", "num_cpus"},    {"machine", "usable_cpus"},
        {"machine", "host_name"},       {"machine", "governor"},    {"machine", "huge_pages"},
        {"build", "compiler"},          {"build", "flags"},         {"build", "library_build_type"},
        {"build", "mazebench_version"}, {"build", "build_checksum"}};
    json_t *differences = json_array();
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        json_t *before = json_object_get(comparison->old->context, fields[i].key),
               *after = json_object_get(comparison->new->context, fields[i].key);
        if (before && after && !json_equal(before, after))
            json_array_append_new(differences,
                                  json_pack("{s:s, s:s, s:O, s:O}", "of", fields[i].of, "field",
                                            fields[i].key, "old", before, "new", after));
    }
    return differences;
}

static json_t *change_to_json(const Change *change) {
    json_t *row = with_ratio(json_pack("{s:s, s:f, s:f, s:s}", "name", change->name, "old_time",
                                       change->old_time, "new_time", change->new_time, "verdict",
                                       time_verdicts[change->time]),
                             change->ratio);
    set_real(row, "old_bytes", change->old_bytes);
    set_real(row, "new_bytes", change->new_bytes);
    set_text(row, "memory_verdict", memory_verdicts[change->memory]);
    set_real(row, "instructions_ratio", change->instructions_ratio);
    set_text(row, "more_of", change->more_of);
    return row;
}

json_t *comparison_to_json(const Comparison *comparison) {
    json_t *rows = json_array(), *lost = json_object();
    for (size_t i = 0; i < comparison->changes.count; i++)
        json_array_append_new(rows, change_to_json(&comparison->changes.at[i]));
    for (size_t i = 0; i < comparison->losses.count; i++)
        set_text(lost, comparison->losses.at[i].name, comparison->losses.at[i].reason);
    json_t *object = json_pack(
        "{s:b, s:i, s:f, s:f, s:b, s:b, s:i, s:o, s:o, s:o}", "passed", comparison->has_passed,
        "regressions", (int)comparison->regressions, "threshold", comparison->threshold, "drift",
        comparison->drift, "paired", comparison->is_paired, "methods_differ",
        comparison->methods_differ, "added", (int)comparison->added, "differences",
        context_differences(comparison), "lost", lost, "benchmarks", rows);
    set_real(object, "geometric_mean", comparison->geometric_mean);
    return object;
}

static void add_row(Table *table, const Change *change) {
    const Ratio ratio = change->ratio;
    table_cell(table, "%s", change->name);
    table_time(table, change->old_time);
    table_time(table, change->new_time);
    table_cell(table, "%+.1f%%", 100 * (ratio.value - 1));
    table_cell(table, isnan(ratio.high) ? "unknown" : "%+.1f%% to %+.1f%%", 100 * (ratio.low - 1),
               100 * (ratio.high - 1));
    table_cell_if(table, change->memory != MEMORY_UNKNOWN && change->old_bytes > 0, "%+.1f%%",
                  100 * (change->new_bytes / change->old_bytes - 1));
    table_cell_if(table, !isnan(change->instructions_ratio), "%+.1f%%",
                  100 * (change->instructions_ratio - 1));
    char *counts = change->more_of ? format_text("; more simulated %s: REGRESSION", change->more_of)
                                   : copy_text("");
    table_cell(table, "%s%s%s%s", time_verdicts[change->time],
               change->time == TIME_SLOWER ? ": REGRESSION" : "",
               change->memory == MEMORY_LARGER    ? "; memory larger: REGRESSION"
               : change->memory == MEMORY_SMALLER ? "; memory smaller"
                                                  : "",
               counts);
    free(counts);
}

static void print_differences(FILE *stream, const Comparison *comparison) {
    json_t *differences = context_differences(comparison), *difference;
    size_t index;
    json_array_foreach (differences, index, difference) {
        char *old = json_dumps(json_object_get(difference, "old"), JSON_ENCODE_ANY),
             *new = json_dumps(json_object_get(difference, "new"), JSON_ENCODE_ANY);
        fprintf(stream, "A different %s: %s was %s and is %s.\n", text_in(difference, "of"),
                text_in(difference, "field"), old, new);
        free(old);
        free(new);
    }
    json_decref(differences);
    if (comparison->methods_differ)
        fputs("A different method: memory is not compared, and times under a millisecond may "
              "differ by that alone.\n",
              stream);
}

static void print_table(FILE *stream, const Comparison *comparison) {
    print_differences(stream, comparison);
    Table table = table_create("<benchmark|old|new|time|95% interval|memory|instructions|<verdict");
    for (size_t i = 0; i < comparison->changes.count; i++)
        add_row(&table, &comparison->changes.at[i]);
    table_print(&table, stream);
    for (size_t i = 0; i < comparison->losses.count; i++)
        fprintf(stream, "%s: %s\n", comparison->losses.at[i].name, comparison->losses.at[i].reason);
    if (comparison->changes.count == 0)
        fputs("The two files share no benchmarks.\n", stream);
    else
        fprintf(stream,
                "\nGeometric mean of times: %+.1f%%. Regressions beyond %g%%: %zu of %zu. Missing, "
                "failed or not compared: %zu. New: %zu.\n",
                100 * (comparison->geometric_mean - 1), 100 * comparison->threshold,
                comparison->regressions, comparison->changes.count, comparison->losses.count,
                comparison->added);
}

void comparison_print(FILE *stream, const Comparison *comparison, bool as_json) {
    if (!as_json) {
        print_table(stream, comparison);
        return;
    }
    json_t *document = comparison_to_json(comparison);
    json_print_rows(stream, document);
    json_decref(document);
}
