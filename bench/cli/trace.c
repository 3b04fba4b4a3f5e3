#include <inttypes.h>

#include "bench/catalogue.h"
#include "bench/cli/commands.h"
#include "bench/workload.h"
#include "core/error.h"
#include "core/usage.h"
#include "kernels/queues/traces/trace_file.h"
#include "kernels/search/kernels.h"

static bool save(const Trace *trace, const char *path) {
    Output output;
    if (trace->operations.count == 0)
        return FAIL("this search never uses its queue, so there is nothing to record");
    if (!output_open(&output, path))
        return false;
    bool is_text = path_has_ending(path, ".txt") || path_has_ending(path, ".pq") ||
                   path_has_ending(path, ".dimacs");
    (is_text ? trace_write_text : trace_write_compact)(output.stream, trace);
    if (!output_close(&output, true))
        return false;
    printf("%s: %zu operations: %" PRIu64 " inserts, %zu decreases, %zu pops; at most %" PRIu64
           " queued\n",
           path, trace->operations.count, trace->name_count, trace->decreased.count,
           trace->popped.count, trace->peak_items);
    return true;
}

static bool record(const Settings *settings, const Kernel *kernel, const Maze *maze, Trace *trace) {
    GraphRequest request = {.threads = settings_threads(settings),
                            .queries = &maze->ends,
                            .query_count = 1,
                            .forward_only = !kernel->searches_backward};
    Graph graph;
    if (!chosen_level(settings, maze, &request.level) || !graph_build(&graph, maze, request))
        return false;
    SearchSetup setup = {.graph = &graph, .threads = 1, .options = settings->search};
    bool done =
        kernel_complete_setup(kernel, &setup) && kernel_prepare(kernel, &setup) &&
        (graph.node_count < TRACE_MOST_NAMES || FAIL("the graph has too many nodes to trace")) &&
        usage_require(trace_bytes(2.0 * (double)graph.node_count) + 14.0 * (double)graph.id_count,
                      "the trace");
    if (done)
        record_search(kernel, setup, &maze->ends, 1, trace);
    kernel_release(kernel, &setup);
    graph_free(&graph);
    return done;
}

Status command_trace(const Settings *settings) {
    const char *source = settings->arguments.at[0];
    const Kernel *kernel =
        kernel_named(settings->kernels.count ? last_of(&settings->kernels) : "dijkstra");
    LoadedMaze loaded = {0};
    Trace trace = {0};
    bool done =
        kernel &&
        (kernel->default_queue || FAIL("%s has no priority queue to trace", kernel->name)) &&
        check_output(settings->output, source) &&
        load_maze(source, &settings->maze, settings_threads(settings), &loaded) &&
        load_ends(source, &settings->maze, &loaded) &&
        record(settings, kernel, &loaded.maze, &trace) && save(&trace, settings->output);
    trace_free(&trace);
    loaded_maze_free(&loaded);
    return done ? STATUS_DONE : refuse();
}
