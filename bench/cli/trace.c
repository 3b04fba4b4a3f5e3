#include <inttypes.h>

#include "bench/catalogue.h"
#include "bench/cli/commands.h"
#include "bench/cli/maze_request.h"
#include "bench/search_flags.h"
#include "bench/workload.h"
#include "core/error.h"
#include "kernels/queues/traces/trace_file.h"

typedef struct {
    const char *output, *kernel;
    MazeRequest maze;
    SearchOptions search;
} TraceOptions;

static const Flag flags[] = {
    OUTPUT_FLAG(TraceOptions, output, true),
    {"kernel", "NAME", "the search; see `list`", take_text_once, FIELD(TraceOptions, kernel)},
    {},
};

static void declare(Bindings *bindings, void *context) {
    TraceOptions *options = context;
    options->search = DEFAULT_SEARCH_OPTIONS;
    bind_flags(bindings, flags, options);
    bind_maze_request(bindings, &options->maze);
    bind_search_flags(bindings, &options->search);
}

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
           path, trace->operations.count, trace->name_count, trace_decrease_count(trace),
           trace->popped.count, trace->peak_items);
    return true;
}

static bool record(const TraceOptions *options, const char *source, LoadedMaze *loaded,
                   Trace *trace) {
    const Kernel *kernel = kernel_named(options->kernel ? options->kernel : "dijkstra");
    if (!kernel)
        return false;
    if (!kernel->default_queue)
        return FAIL("%s has no priority queue to trace", kernel->name);
    if (!check_output(options->output, source) || !request_load(&options->maze, source, loaded) ||
        !check_has_ends(source, loaded))
        return false;
    const SolverRequest request = {
        .level = {true, level_or_smallest(options->maze.level, &loaded->maze)},
        .kernel = kernel,
        .options = options->search,
        .threads = request_threads(&options->maze)};
    return trace_search(&loaded->maze, request, trace);
}

static Status run(const Invocation *call, const void *context) {
    const TraceOptions *options = context;
    LoadedMaze loaded = {};
    Trace trace = {};
    const bool done =
        record(options, call->arguments.at[0], &loaded, &trace) && save(&trace, options->output);
    trace_free(&trace);
    loaded_maze_free(&loaded);
    return done ? STATUS_DONE : refuse();
}

const Command trace_command = {
    .name = "trace",
    .usage = "MAZE -o FILE",
    .summary = "record a search's queue operations; .txt or .pq gives DIMACS text",
    .fewest_arguments = 1,
    .most_arguments = 1,
    .options_size = sizeof(TraceOptions),
    .declare = declare,
    .run = run};
