/* The table of each maze's or workload's benchmarks. */
#include <math.h>
#include <string.h>

#include "bench/results/details.h"
#include "bench/results/json.h"
#include "bench/results/reporters.h"
#include "bench/results/table.h"
#include "core/quantity.h"

void console_print_context(FILE *stream, const Results *results) {
    const json_t *context = results->context;
    fprintf(stream, "mazebench %s on %s, %g CPUs; %s\n", text_in(context, "mazebench_version"),
            text_in(context, "processor"), number_in(context, "num_cpus"),
            text_in(context, "compiler"));
}

static void add_answer(Table *table, const Facts *facts) {
    if (!(facts->found > 0)) {
        table_cell(table, "%s", facts->outcome);
        return;
    }
    char *text = format_text("%.*Lf", facts->length_is_real ? 2 : 0, facts->length);
    if (facts->length_over_shortest > 1.00001)
        append_text(&text, " (%.2fx shortest)", facts->length_over_shortest);
    if (facts->found < facts->queries)
        append_text(&text, " (%g of %g found)", facts->found, facts->queries);
    table_cell(table, "%s", text);
    free(text);
}

/* The median of the samples in which it ran. */
static void add_counter(Table *table, const Record *record, int counter) {
    double *counts = ALLOCATE(double, record->samples.count);
    size_t known = 0;
    for (size_t i = 0; i < record->samples.count; i++)
        if (isfinite(record->samples.at[i].counts[counter]))
            counts[known++] = record->samples.at[i].counts[counter];
    const double median = known ? quantile_of(counts, known, 0.5) : NAN;
    table_cell(table, known ? "%.*f" : "unavailable", median < 100 ? 1 : 0, median);
    free(counts);
}

static void add_row(Table *table, const Record *record, double decode_time, Presentation shown) {
    const Facts *facts = &record->facts;
    const double median = record_time_quantile(record, 0.5),
                 spread = record_time_quantile(record, 0.75) - record_time_quantile(record, 0.25);
    add_short_name(table, record);
    const double in_unit = median / nanoseconds_in(shown.unit);
    if (shown.has_one_unit)
        table_cell(table, "%.*f %s", (int)fmax(0, 2 - floor(log10(in_unit))), in_unit,
                   time_unit_names[shown.unit]);
    else
        table_time(table, median);
    table_cell_if(table, record->samples.count > 1, "%.1f%%", 100 * spread / median);
    table_number(table, 2, median / decode_time);
    table_number(table, 1, 1e3 * facts->settled / median);
    table_bytes(table, facts->graph_bytes);
    table_bytes(table, facts->index_bytes);
    table_bytes(table, facts->state_bytes);
    if (record_memory_is_unknown(record))
        table_cell(table, "unknown");
    else
        table_bytes(table, facts->queue_peak_bytes);
    table_number(table, 1, facts->max_bytes_used / facts->nodes);
    table_bytes(table, facts->peak_resident_bytes);
    table_number(table, 1, median / facts->operations);
    const double counts[] = {facts->pushes, facts->pops, facts->stale_pops, facts->decrease_keys,
                             facts->queue_peak_items};
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        table_number(table, 0, isnan(facts->operations) ? NAN : counts[i]);
    for (int counter = 0; counter < MOST_COUNTERS; counter++)
        if (shown.counters >> counter & 1)
            add_counter(table, record, counter);
    add_answer(table, facts);
}

static void explain_unknown_memory(FILE *stream, const Record *record) {
    const Facts *facts = &record->facts;
    if (facts->mapped_bytes > 0)
        fprintf(stream, "%s: its memory is unknown, as it took %s of address space from mmap\n",
                record->label.name, quantity_of_bytes(facts->mapped_bytes).text);
    else if (facts->untracked_resident_bytes > 0)
        fprintf(stream,
                "%s: its memory is unknown, as resident memory grew by %s that was not counted\n",
                record->label.name, quantity_of_bytes(facts->untracked_resident_bytes).text);
}

static void print_subject(FILE *stream, const Results *results, const Record *const *records,
                          size_t count) {
    const unsigned counters = results->shown.counters;
    double decode_time = NAN;
    for (size_t i = 0; i < count; i++)
        if (strcmp(records[i]->label.stage, "decode") == 0)
            decode_time = record_time_quantile(records[i], 0.5);
    char *headings =
        copy_text("<benchmark|median|spread|in D|Mnodes/s|graph|of it index|state|queue|B/node|"
                  "resident|ns/op|pushes|pops|stale|decreases|peak entries");
    for (int counter = 0; counter < MOST_COUNTERS; counter++)
        if (counters >> counter & 1)
            append_text(&headings, "|%s", counter_names[counter]);
    append_text(&headings, "|<length");
    Table table = table_create(headings);
    table.is_coloured = results->shown.is_coloured;
    free(headings);
    for (size_t i = 0; i < count; i++)
        add_row(&table, records[i], decode_time, results->shown);
    fprintf(stream, "\n%s\n", record_subject(records[0]));
    table_print(&table, stream);
    double skipped = 0;
    for (size_t i = 0; i < count; i++) {
        explain_unknown_memory(stream, records[i]);
        skipped = fmax(skipped, records[i]->facts.skipped_queries);
    }
    if (skipped > 0)
        fprintf(stream, "skipped %.0f of the scenario's queries, for an end on a wall\n", skipped);
    print_queries(stream, results, records, count);
    print_explanations(stream, records, count);
}

static int compare_planned(const void *a, const void *b) {
    const Record *left = *(const Record *const *)a, *right = *(const Record *const *)b;
    return (left->family_index > right->family_index) - (left->family_index < right->family_index);
}

void console_print_rows(FILE *stream, const Results *results, size_t first) {
    const Record **measured = ALLOCATE(const Record *, results->records.count);
    size_t count = 0;
    Table others = table_create("<not measured|<status|<reason");
    for (size_t i = first; i < results->records.count; i++) {
        const Record *record = &results->records.at[i];
        if (record->status == BENCHMARK_MEASURED) {
            measured[count++] = record;
            continue;
        }
        table_cell(&others, "%s", record->label.name);
        table_cell(&others, "%s", benchmark_status_names[record->status]);
        table_cell(&others, "%s", record->reason);
    }
    qsort(measured, count, sizeof(const Record *), compare_planned);
    for (size_t start = 0, end = 0; start < count; start = end) {
        while (end < count &&
               strcmp(record_subject(measured[end]), record_subject(measured[start])) == 0)
            end++;
        print_subject(stream, results, measured + start, end - start);
    }
    if (first + count < results->records.count)
        fputc('\n', stream);
    table_print(&others, stream);
    free(measured);
}

void console_print(FILE *stream, const Results *results) {
    console_print_context(stream, results);
    console_print_rows(stream, results, 0);
    console_print_rankings(stream, results);
}
