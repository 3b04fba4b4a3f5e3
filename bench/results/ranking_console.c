#include <math.h>
#include <string.h>

#include "bench/results/ranking.h"
#include "bench/results/reporters.h"
#include "bench/results/table.h"

static const char *form_note(const Facts *facts) {
    return facts->item_bits == 0    ? " with no item"
           : facts->double_keys > 0 ? " with double keys"
           : facts->key_bits == 32  ? " with 32-bit keys"
                                    : "";
}

static void add_notes(Table *table, const Placing *placing, bool of_queues) {
    const Facts *facts = &placing->record->facts;
    char *notes = copy_text(of_queues || facts->optimal > 0 ? "" : "may not be shortest");
    if (of_queues)
        append_text(&notes, "%g B entries%s, %s%s%s%s", facts->entry_bytes, form_note(facts),
                    facts->has_decrease_key > 0 ? "decrease-key" : "lazy",
                    facts->removes > 0 ? ", removal" : "", facts->batches > 0 ? ", batches" : "",
                    facts->monotone_only > 0 ? ", monotone only" : "");
    if (!of_queues && record_has_index(placing->record))
        append_text(&notes, "%swithout the time to prepare", *notes ? "; " : "");
    if (placing->may_be_fastest)
        append_text(&notes, "%svaries too much to tell from the first", *notes ? "; " : "");
    table_cell(table, "%s", notes);
    free(notes);
}

static void add_placing(Table *table, const Placing *placing, bool is_baseline, bool of_queues) {
    const Ratio ratio = placing->ratio;
    table_cell(table, "%zu%s", placing->rank, placing->is_tied ? " tied" : "");
    table_cell(table, "%s", placing->name);
    table_cell(table, "%.2fx", ratio.value);
    table_cell_if(table, !is_baseline, isnan(ratio.high) ? "unknown" : "%.2f to %.2f", ratio.low,
                  ratio.high);
    table_time(table, of_queues ? NAN : placing->time);
    table_number(table, 1, of_queues ? placing->ns_per_operation : NAN);
    if (placing->memory_is_unknown)
        table_cell(table, "unknown");
    else
        table_bytes(table, of_queues ? placing->queue_peak_bytes : placing->max_bytes_used);
    add_notes(table, placing, of_queues);
}

static void print_first_of(FILE *stream, const char *first, size_t count) {
    fprintf(stream, count > 1 ? "%s and %zu more.\n" : "%s.\n", first, count - 1);
}

/* A line for each rival and reason. */
static void print_missing(FILE *stream, const Ranking *ranking) {
    const Absence *const first = ranking->missing.at, *const end = first + ranking->missing.count;
    Names told = {};
    for (const Absence *absence = first; absence < end; absence++) {
        const size_t known = told.count;
        if (names_add_formatted(&told, "%s: %s", absence->rival, absence->status) < known)
            continue;
        size_t count = 0;
        for (const Absence *other = absence; other < end; other++)
            count += other->rival == absence->rival && other->status == absence->status;
        fprintf(stream, "Not ranked here: %s on ", told.at[known]);
        print_first_of(stream, absence->instance, count);
    }
    names_free(&told);
}

static void print_footnotes(FILE *stream, const Ranking *ranking) {
    if (!isnan(ranking->floor_ns_per_operation))
        fprintf(stream, "The floor, which is the replay loop with no queue, is %.1f ns/op.\n",
                ranking->floor_ns_per_operation);
    if (ranking->pops_singly)
        fputs("The searches popped one entry at a time, as one queue cannot give batches.\n",
              stream);
    if (ranking->mixes_loops)
        fputs("Only some of these queues were popped in batches, which favours them.\n", stream);
    if (ranking->left_out.count > 0) {
        fputs("Left out, as not all of these ran it: ", stream);
        print_first_of(stream, ranking->left_out.at[0], ranking->left_out.count);
    }
    print_missing(stream, ranking);
    for (size_t i = 0; i < ranking->against_peers.count; i++) {
        const Lead *lead = &ranking->against_peers.at[i];
        fprintf(stream, "%s is %.2fx as fast as the best peer, %s.\n", lead->ours,
                lead->ratio.value, lead->peer);
    }
}

static void print_ranking(FILE *stream, const Ranking *ranking) {
    const bool of_queues = ranking->kind != CONTEST_OF_KERNELS;
    fprintf(stream, "\nRanking of %s on %s (", of_queues ? "queues" : "searches", ranking->title);
    if (ranking->workloads > 1)
        fprintf(stream, "geometric mean of %zu workloads; ", ranking->workloads);
    fprintf(stream,
            ranking->instances > ranking->workloads ? "%zu instances)\n"
            : ranking->workloads > 1                ? "one instance of each)\n"
                                                    : "one instance only)\n",
            ranking->instances);
    Table table = table_create("<rank|<name|ratio|95% interval|time|ns/op|peak bytes|<notes");
    for (size_t i = 0; i < ranking->placings.count; i++)
        add_placing(&table, &ranking->placings.at[i], i == ranking->baseline, of_queues);
    table_print(&table, stream);
    print_footnotes(stream, ranking);
}

void console_print_rankings(FILE *stream, const Results *results) {
    Rankings rankings = rank_results(results, nullptr);
    for (size_t i = 0; i < rankings.count; i++)
        print_ranking(stream, &rankings.at[i]);
    rankings_free(&rankings);
}
