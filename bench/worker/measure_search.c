/* A sample is one create and all the queries, until the paths are held. */
#include <math.h>

#include "bench/catalogue.h"
#include "bench/worker/measure.h"
#include "bench/workload.h"
#include "core/error.h"
#include "core/usage.h"
#include "kernels/search/kernels.h"
#include "kernels/verify/path.h"
#include "kernels/verify/reference.h"

static const PreparedGraph *prepared_graph(Trial *trial) {
    Workbench *bench = trial->bench;
    for (size_t i = 0; i < bench->prepared.count; i++)
        if (bench->prepared.at[i].graph == trial->setup.graph &&
            bench->prepared.at[i].prepare == trial->kernel->prepare)
            return &bench->prepared.at[i];
    Account account = {0};
    meter_start(&account, &account);
    void *form = trial->kernel->prepare(trial->setup.graph);
    meter_stop();
    if (!form)
        return NULL;
    LIST_APPEND(bench->prepared,
                (PreparedGraph){trial->setup.graph, trial->kernel->prepare, form, account.held});
    return &bench->prepared.at[bench->prepared.count - 1];
}

static BenchmarkStatus prepare(Trial *trial) {
    Workbench *bench = trial->bench;
    const BuiltGraph *built = workbench_open_maze(bench)
                                  ? workbench_graph(bench, trial->task.level, trial->task.threads)
                                  : NULL;
    if (!built)
        return BENCHMARK_REFUSED;
    trial->kernel = kernel_named(trial->task.kernel);
    trial->setup = (SearchSetup){.graph = &built->graph,
                                 .queue = trial->queue,
                                 .threads = trial->task.threads,
                                 .options = trial->task.options};
    if (!kernel_complete_setup(trial->kernel, &trial->setup))
        return BENCHMARK_NOT_APPLICABLE;
    trial->is_optimal = kernel_is_optimal(trial->kernel, &trial->setup);
    /* A search of a corner or junction graph never reads the bitmap. */
    trial->input_bytes = built->bytes + (trial->task.level == LEVEL_GRID ? bench->maze_bytes : 0);
    if (trial->kernel->prepare) {
        const PreparedGraph *form = prepared_graph(trial);
        if (!form || (trial->kernel->accepts && !trial->kernel->accepts(form->form)))
            return BENCHMARK_NOT_APPLICABLE;
        trial->setup.prepared = form->form;
        trial->input_bytes = form->bytes;
    }
    return kernel_check_memory(trial->kernel, &trial->setup) ? BENCHMARK_MEASURED
                                                             : BENCHMARK_REFUSED;
}

/* A queue may break ties differently each time, which can change a longer path. */
static uint64_t fingerprint_of(const Trial *trial, size_t query, const Answer *answer) {
    return random_at(trial->queue && !trial->is_optimal ? 0 : answer->length,
                     4 * query + answer->outcome);
}

typedef struct {
    uint64_t found, solvable, settled, cost;
    double length, shortest; /* of the queries that were found */
    Outcome outcome;         /* of the last query that was not */
} Tally;

static bool verify_query(const Trial *trial, size_t index, const Answer *answer, Tally *tally) {
    const Workbench *bench = trial->bench;
    const Scenario *scenario = &bench->open.scenario;
    Route route;
    bool valid = verify_path(trial->setup.graph, scenario->queries.at[index], answer, 1, &route);
    double length = valid ? shown_length(&bench->open.loaded.maze, answer, &route) : 0, shortest;
    free(route.headings);
    if (bench->shortest) {
        valid = valid &&
                kernel_check_promise(trial->kernel, &trial->setup, answer, bench->shortest[index]);
        shortest =
            answer->length ? length * ((double)bench->shortest[index] / (double)answer->length) : 0;
    } else {
        Published published = scenario->published.at[index];
        double excess = length - (shortest = published.length);
        if (valid && answer->outcome == OUTCOME_FOUND &&
            (excess < -published.tolerance || (excess > published.tolerance && trial->is_optimal)))
            valid = FAIL("the path's length is %.8f, but the published length is %.8f", length,
                         published.length);
        else if (valid && answer->outcome == OUTCOME_NO_PATH)
            valid = FAIL("there is no path, but the published length is %.8f", published.length);
    }
    tally->settled += answer->settled;
    tally->solvable += !bench->shortest || bench->shortest[index] != NO_PATH;
    if (answer->outcome == OUTCOME_FOUND) {
        tally->found++;
        tally->cost += answer->length;
        tally->length += length;
        tally->shortest += shortest;
    } else {
        tally->outcome = answer->outcome;
    }
    return valid || FAIL_IN("wrong answer to query %zu", index + 1);
}

/* The same divisor for every queue: what one fixed queue sees in this search. */
static void note_operations(const Trial *trial, Facts *facts) {
    Workbench *bench = trial->bench;
    const Task *task = &trial->task;
    const Queries *queries = &bench->open.scenario.queries;
    if (!task->counts_operations || !usage_has_room(50.0 * (double)trial->setup.graph->id_count))
        return;
    const size_t index =
        names_add_formatted(&bench->counted_searches, "%s %d %d %g", task->kernel, task->level,
                            task->options.heuristic, task->options.heuristic_weight);
    if (index == bench->operations.count)
        LIST_APPEND(bench->operations,
                    record_search(trial->kernel, trial->setup, queries->at, queries->count, NULL));
    facts->operations = (double)bench->operations.at[index];
}

static void note_tally(const Trial *trial, Tally tally, Facts *facts) {
    const OpenSubject *open = &trial->bench->open;
    facts->nodes = (double)trial->setup.graph->node_count;
    facts->queries = (double)open->scenario.queries.count;
    facts->solvable = (double)tally.solvable;
    facts->found = (double)tally.found;
    facts->settled = (double)tally.settled;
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
    const Graph *graph = trial->setup.graph;
    SearchSetup setup = trial->setup;
    setup.observer = audit ? &audit->observer : NULL;
    bool valid = true;
    trial->fingerprint = 0;
    void *search = trial->kernel->create(&setup);
    for (size_t i = 0; valid && i < queries->count; i++) {
        Answer answer = {0};
        trial->kernel->run(search, graph_node_at(graph, queries->at[i].start),
                           graph_node_at(graph, queries->at[i].goal), &answer);
        if (audit && i + 1 == queries->count)
            audit_read_resident(audit);
        Account *outer = meter_charge(NULL);
        valid = verify_query(trial, i, &answer, tally);
        meter_charge(outer);
        trial->fingerprint += fingerprint_of(trial, i, &answer);
        free(answer.path.at);
    }
    trial->kernel->destroy(search);
    return valid;
}

static bool check(Trial *trial, Facts *facts) {
    Tally tally = {0};
    Audit audit;
    audit_start(&audit, trial);
    const bool valid = verify_queries(trial, &audit, &tally);
    audit_finish(&audit, trial, trial->input_bytes, facts);
    if (!valid)
        return false;
    note_tally(trial, tally, facts);
    if (!trial->kernel->peer_of) /* another library's queue cannot be watched */
        note_queue(trial, &audit.observer.counts, facts);
    if (trial->queue)
        note_operations(trial, facts);
    return true;
}

static bool time_search(Trial *trial, Timing *timing) {
    const Queries *queries = &trial->bench->open.scenario.queries;
    const size_t count = queries->count, bins = lesser_of(count, MOST_QUERY_BINS);
    /* A sample keeps only its last path, so the code that is timed shows the others once. */
    if (count > 1 && !trial->has_shown_paths && !verify_queries(trial, NULL, &(Tally){0}))
        return FAIL_IN("without the observer");
    trial->has_shown_paths = true;
    uint64_t *ends = ALLOCATE(uint64_t, 2 * count), fingerprint = 0;
    for (size_t i = 0; i < count; i++) {
        ends[2 * i] = graph_node_at(trial->setup.graph, queries->at[i].start);
        ends[2 * i + 1] = graph_node_at(trial->setup.graph, queries->at[i].goal);
    }
    Answer answer = {0};
    timing->query_bins = bins > 1 ? bins : 0;
    stopwatch_start(&timing->watch);
    void *search = trial->kernel->create(&trial->setup);
    for (size_t bin = 0, i = 0; bin < bins; bin++) {
        double began = bins > 1 ? seconds_now() : 0;
        for (; i < count * (bin + 1) / bins; i++) {
            free(answer.path.at);
            answer = (Answer){0};
            trial->kernel->run(search, ends[2 * i], ends[2 * i + 1], &answer);
            fingerprint += fingerprint_of(trial, i, &answer);
        }
        if (bins > 1)
            timing->query_seconds[bin] += seconds_now() - began;
    }
    stopwatch_stop(&timing->watch);
    trial->kernel->destroy(search);
    const bool is_right = !timing->is_last || verify_query(trial, count - 1, &answer, &(Tally){0});
    free(answer.path.at);
    free(ends);
    if (!is_right)
        return FAIL_IN("in a timed run");
    return fingerprint == trial->fingerprint ||
           FAIL("a timed run gave another answer than the one that was verified");
}

const Measurer search_measurer = {prepare, check, time_search};
