#include "bench/results/details.h"

#include <math.h>
#include <string.h>

#include "bench/results/payback.h"

void add_short_name(Table *table, const Record *record) {
    const char *name = record->label.name, *subject = record_subject(record),
               *slash = strchrnul(name, '/');
    size_t skipped =
        *slash && strncmp(slash + 1, subject, strlen(subject)) == 0 ? strlen(subject) + 1 : 0;
    table_cell(table, "%.*s%s", (int)(slash - name), name, slash + skipped);
}

static void add_query_row(Table *table, const Results *results, const Record *search) {
    const Payback payback = payback_of(results, search);
    add_short_name(table, search);
    table_time(table, payback.preparing ? record_time_quantile(payback.preparing, 0.5) : NAN);
    table_bytes(table, search->facts.index_bytes);
    table_time(table, time_per_query(search));
    table_time(table, search->facts.query_ns_p50);
    table_time(table, search->facts.query_ns_p99);
    table_cell_if(table, !isnan(payback.queries), isinf(payback.queries) ? "never" : "%.0f queries",
                  payback.queries);
    table_cell_if(table, !isnan(payback.queries), "%s",
                  payback.plain ? payback.plain->label.kernel : "");
}

void print_queries(FILE *stream, const Results *results, const Record *const *records,
                   size_t count) {
    bool is_wanted = false;
    double sampled = NAN;
    for (size_t i = 0; i < count; i++) {
        is_wanted |= record_has_index(records[i]) || !isnan(records[i]->facts.query_ns_p50);
        sampled = fmin(sampled, records[i]->facts.reference_queries);
    }
    Table table =
        table_create("<a query|to prepare|index|mean|median|99th percentile|pays after|<against");
    for (size_t i = 0; is_wanted && i < count; i++)
        if (records[i]->facts.queries > 0)
            add_query_row(&table, results, records[i]);
    if (is_wanted)
        fputc('\n', stream);
    table_print(&table, stream);
    if (!isnan(sampled))
        fprintf(stream,
                "Every path was walked. The reference search checked %.0f lengths, and the exact "
                "searches were held to one another on the rest.\n",
                sampled);
}

static void add_latency(Table *table, Latency latency) {
    const double times[] = {latency.p50, latency.p99, latency.p999, latency.max};
    for (size_t i = 0; i < COUNT_OF(times); i++)
        table_number(table, 0, times[i]);
}

void print_explanations(FILE *stream, const Record *const *records, size_t count) {
    Table table = table_create(
        "<one operation|push ns: median|99%|99.9%|worst|pop ns: median|99%|99.9%|worst|"
        "instructions|cache misses|mispredicted|<counted by");
    bool has_rows = false;
    for (size_t i = 0; i < count; i++) {
        const Explanation *why = &records[i]->facts.explanation;
        if (isnan(why->push_ns.max) && isnan(why->pop_ns.max) && !*why->counted_by)
            continue;
        has_rows = true;
        add_short_name(&table, records[i]);
        add_latency(&table, why->push_ns);
        add_latency(&table, why->pop_ns);
        table_number(&table, 1, why->per_operation.instructions);
        table_number(&table, 3, why->per_operation.cache_misses);
        table_number(&table, 3, why->per_operation.branch_misses);
        table_cell(&table, "%s", why->counted_by);
    }
    if (has_rows)
        fputc('\n', stream);
    table_print(&table, stream);
}
