#include "bench/workload.h"

#include <inttypes.h>

#include "api/load.h"
#include "bench/synthetic.h"
#include "bench/system.h"
#include "core/error.h"
#include "core/parallel.h"
#include "core/usage.h"
#include "gen/spec.h"
#include "kernels/queues/traces/trace_file.h"
#include "kernels/search/built_in.h"
#include "kernels/search/spy.h"

static bool check_synthetic_fits(const char *source, const SyntheticSpec *spec) {
    return usage_require(trace_bytes((double)spec->size * spec->kind->operations_each),
                         "this workload") ||
           FAIL_IN("%s", source);
}

bool workload_describe(const char *source, bool must_fit, TextList *texts, WorkloadNames *names) {
    if (names_a_synthetic(source)) {
        SyntheticSpec spec;
        if (!synthetic_parse(source, &spec) || (must_fit && !check_synthetic_fits(source, &spec)))
            return false;
        const char *family = spec.kind->name,
                   *unseeded =
                       text_list_keep(texts, format_text("%s:size=%" PRIu64, family, spec.size));
        for (uint64_t left = spec.last_seed - spec.seed + 1; left > 0; left--, spec.seed++) {
            const char *name =
                spec.seed == 1
                    ? unseeded
                    : text_list_keep(texts, format_text("%s,seed=%" PRIu64, unseeded, spec.seed));
            LIST_APPEND(*names, (WorkloadName){name, name, unseeded, family, 0});
        }
        return true;
    }
    if (names_a_spec(source)) {
        MazeSpec spec;
        if (!spec_parse(source, &spec))
            return false;
        for (uint64_t left = spec.last_seed - spec.seed + 1; left > 0; left--, spec.seed++) {
            const char *name = text_list_keep(texts, spec_name(&spec, true));
            LIST_APPEND(*names,
                        (WorkloadName){name, name, text_list_keep(texts, spec_name(&spec, false)),
                                       "traces", 0});
        }
        return true;
    }
    Trace trace;
    bool valid = workload_load(source, &trace);
    if (valid && trace.decimals_scaled)
        tell("%s: its priorities were multiplied by 1e%u, to make them whole", source,
             trace.decimals_scaled);
    if (valid && trace.keys_are_ranks)
        tell("%s: its priorities do not fit 63 bits, so each was replaced by its rank. That keeps "
             "their order, "
             "but not the gaps that bucket and radix queues depend on",
             source);
    if (valid && trace.has_double_keys)
        tell("%s: its keys are doubles. A queue of whole keys gets their bits, which are in the "
             "same order",
             source);
    if (valid && trace.has_clears)
        tell("%s: each clr is replayed as a pop of every entry that is left", source);
    LIST_APPEND(*names, (WorkloadName){source, path_base_name(source), path_base_name(source),
                                       "traces", trace_checksum(&trace)});
    trace_free(&trace);
    return valid || (!must_fit && error_take_memory_blame());
}

static uint64_t record_queries(const Searcher *open, const Query *queries, size_t count,
                               Trace *trace) {
    Searcher plain = {.setup = open->setup};
    plain.setup.options.pops_singly = false;
    plain.setup.queue =
        kernel_lets_keys_fall(&open->setup) ? &queue_of_binary : &queue_of_multilevel;
    Recorder recorder = {.trace = trace,
                         .view = open->setup.graph->view,
                         .items_are_nodes = open->setup.kernel->is_textbook};
    Observer observer = {.recorder = &recorder};
    Searcher searcher = searcher_beside(&plain, &observer);
    for (size_t i = 0; i < count; i++)
        searcher_query(&searcher, queries[i]);
    searcher_close(&searcher);
    return recorder.operations;
}

uint64_t count_queue_operations(const Searcher *open, const Queries *queries) {
    return record_queries(open, queries->at, queries->count, nullptr);
}

static bool check_trace_fits(const Graph *graph) {
    if (graph->node_count >= TRACE_MOST_NAMES)
        return FAIL("the graph has too many nodes to trace");
    return usage_require(
        trace_bytes(2.0 * (double)graph->node_count) + 14.0 * (double)graph->id_count, "the trace");
}

bool trace_query(const Searcher *open, Query query, Trace *trace) {
    if (!check_trace_fits(open->setup.graph))
        return false;
    record_queries(open, &query, 1, trace);
    return true;
}

bool trace_search(const Maze *maze, SolverRequest request, Trace *trace) {
    Solver solver;
    const bool is_ready = solver_build(&solver, maze, request) && solver_open(&solver) &&
                          trace_query(&solver.searcher, maze->ends, trace);
    solver_free(&solver);
    return is_ready;
}

static bool record_dijkstra(const char *spec, Trace *trace) {
    const SolverRequest request = {
        {true, LEVEL_JUNCTION}, &dijkstra_kernel, .threads = parallel_default_threads()};
    LoadedMaze loaded;
    const bool done = load_spec(spec, &(MazeOptions){}, request.threads, &loaded) &&
                      trace_search(&loaded.maze, request, trace);
    loaded_maze_free(&loaded);
    return done;
}

bool workload_load(const char *source, Trace *trace) {
    *trace = (Trace){};
    if (names_a_synthetic(source)) {
        SyntheticSpec spec;
        if (!synthetic_parse(source, &spec) || !check_synthetic_fits(source, &spec))
            return false;
        synthetic_compose(spec.kind, spec.size, spec.seed, trace);
        return true;
    }
    if (names_a_spec(source))
        return record_dijkstra(source, trace);
    Bytes bytes;
    bool done = file_read(source, &bytes) && (trace_read(bytes, trace) || FAIL_IN("%s", source));
    free(bytes.at);
    return done;
}
