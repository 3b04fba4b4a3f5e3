/* A sample is one create and all the queries, until the paths are held. */
#include <math.h>

#include "bench/results/statistics.h"
#include "bench/worker/measure.h"
#include "bench/workload.h"
#include "core/error.h"
#include "core/usage.h"

/* A queue, or a user's search, may break ties differently each time, which can change a longer
 * path. */
static uint64_t fingerprint_of(const Trial *trial, size_t query, const Answer *answer) {
    return random_at(
        (trial->queue || trial->kernel->foreign) && !trial->is_optimal ? 0 : answer->length,
        4 * query + answer->outcome);
}

/* The same divisor for every queue: what one fixed queue sees in this search. */
static void note_operations(const Trial *trial, Facts *facts) {
    Workbench *bench = trial->bench;
    const Task *task = &trial->task;
    const Queries *queries = &bench->open.scenario.queries;
    if (!task->counts_operations ||
        !usage_has_room(50.0 * (double)trial->searcher.setup.graph->id_count))
        return;
    const size_t index =
        names_add_formatted(&bench->counted_searches, "%s %d %d %g", task->kernel, task->level,
                            task->options.heuristic, task->options.heuristic_weight);
    if (index == bench->operations.count)
        LIST_APPEND(bench->operations, count_queue_operations(&trial->searcher, queries));
    facts->operations = (double)bench->operations.at[index];
}

static void note_tally(const Trial *trial, Tally tally, Facts *facts) {
    const OpenSubject *open = &trial->bench->open;
    facts->nodes = (double)trial->searcher.setup.graph->node_count;
    facts->queries = (double)open->scenario.queries.count;
    if (open->scenario.skipped)
        facts->skipped_queries = (double)open->scenario.skipped;
    if (trial->bench->sampled)
        facts->reference_queries = (double)trial->bench->sampled;
    if (trial->bench->wrong_lengths) {
        facts->wrong_published_lengths = (double)trial->bench->wrong_lengths;
        facts->first_wrong_line = (double)trial->bench->first_wrong_line;
    }
    facts->solvable = (double)tally.solvable;
    facts->found = (double)tally.found;
    facts->settled = tally.settled || !trial->kernel->foreign ? (double)tally.settled : NAN;
    facts->optimal = trial->is_optimal;
    snprintf(facts->outcome, sizeof facts->outcome, "%s", outcome_names[tally.outcome]);
    if (tally.found == 0)
        return;
    facts->length_is_real = open->loaded.maze.diagonals;
    facts->length = facts->length_is_real ? (long double)tally.length : (long double)tally.cost;
    facts->length_over_shortest = tally.shortest > 0 ? fmax(1, tally.length / tally.shortest) : 1;
}

/* Runs and verifies every query. With an audit, the search is its observer's copy. */
static bool verify_queries(Trial *trial, Audit *audit, Tally *tally) {
    const Queries *queries = &trial->bench->open.scenario.queries;
    bool valid = true;
    trial->fingerprint = 0;
    Searcher searcher = searcher_beside(&trial->searcher, audit ? &audit->observer : nullptr);
    for (size_t i = 0; valid && i < queries->count; i++) {
        searcher_query(&searcher, queries->at[i]);
        trial->fingerprint += fingerprint_of(trial, i, &searcher.answer);
        if (audit && i + 1 == queries->count)
            audit_read_resident(audit);
        const Answer *answer = searcher_answer(&searcher);
        Account *outer = meter_charge(nullptr);
        trial->does_not_fit = answer->outcome == OUTCOME_KEY_TOO_LARGE;
        valid = outcome_check_answered(answer->outcome) && verify_query(trial, i, answer, tally);
        meter_charge(outer);
    }
    searcher_close(&searcher);
    return valid;
}

static bool check(Trial *trial, Facts *facts) {
    Tally tally = {};
    Audit audit;
    audit_start(&audit, trial);
    const bool valid = verify_queries(trial, &audit, &tally);
    audit_finish(&audit, trial, trial->input_bytes, facts);
    if (!valid)
        return false;
    note_tally(trial, tally, facts);
    if (!trial->kernel->foreign) /* someone else's queue cannot be watched */
        note_queue(trial, &audit.observer.counts, facts);
    if (trial->queue)
        note_operations(trial, facts);
    return true;
}

/* A sample keeps only its last path, so the code that is timed shows the others once, and again if
 * a length that it agreed with has been disputed since. */
static bool show_paths(Trial *trial) {
    if (trial->has_shown_paths && trial->disputes == trial->bench->disputes)
        return true;
    const bool valid = verify_queries(trial, nullptr, &(Tally){});
    trial->has_shown_paths = true;
    trial->disputes = trial->bench->disputes;
    return valid || FAIL_IN("without the observer");
}

void time_each_query(const Trial *trial, Facts *facts) {
    const Queries *queries = &trial->bench->open.scenario.queries;
    double *times = ALLOCATE(double, queries->count);
    Searcher searcher = searcher_beside(&trial->searcher, nullptr);
    double before = seconds_now();
    for (size_t i = 0; i < queries->count; i++) {
        searcher_query(&searcher, queries->at[i]);
        const double now = seconds_now();
        times[i] = 1e9 * (now - before);
        before = now;
    }
    searcher_close(&searcher);
    facts->query_ns_p50 = quantile_of(times, queries->count, 0.5);
    facts->query_ns_p99 = quantile_of(times, queries->count, 0.99);
    free(times);
}

static bool time_search(Trial *trial, Timing *timing) {
    const Queries *queries = &trial->bench->open.scenario.queries;
    const size_t count = queries->count, bins = lesser_of(count, MOST_QUERY_BINS);
    if (count > 1 && !show_paths(trial))
        return false;
    uint64_t fingerprint = 0;
    timing->query_bins = bins > 1 ? bins : 0;
    stopwatch_start(&timing->watch);
    Searcher searcher = searcher_beside(&trial->searcher, nullptr);
    for (size_t bin = 0, i = 0; bin < bins; bin++) {
        double began = bins > 1 ? seconds_now() : 0;
        for (; i < count * (bin + 1) / bins; i++) {
            searcher_query(&searcher, queries->at[i]);
            fingerprint += fingerprint_of(trial, i, &searcher.answer);
        }
        if (bins > 1)
            timing->query_seconds[bin] += seconds_now() - began;
    }
    stopwatch_stop(&timing->watch);
    const bool is_right =
        !timing->is_last || verify_query(trial, count - 1, searcher_answer(&searcher), &(Tally){});
    searcher_close(&searcher);
    if (!is_right)
        return FAIL_IN("in a timed run");
    return fingerprint == trial->fingerprint ||
           FAIL("a timed run gave another answer than the one that was verified");
}

const Measurer search_measurer = {set_up_search, check, time_search};
