#include <math.h>

#include "bench/worker/measure.h"
#include "core/error.h"
#include "core/parallel.h"
#include "kernels/verify/reference.h"

static bool differ(uint64_t planned, uint64_t found) {
    return planned && planned != found;
}

bool workbench_identify(Workbench *bench, Checksums found) {
    const Checksums planned = bench->subject->checksums;
    bench->checksums = found;
    if (differ(planned.maze, found.maze) || differ(planned.queries, found.queries) ||
        differ(planned.trace, found.trace))
        return FAIL("%s, or a file that goes with it, has changed since the run began",
                    bench->subject->source);
    return true;
}

bool workbench_open_maze(Workbench *bench) {
    if (bench->is_open)
        return true;
    subject_close(&bench->open);
    /* On one thread, so that the bitmap is on the memory of the thread that searches it. */
    int threads = topology()->numa_nodes > 1 ? 1 : parallel_default_threads();
    if (!subject_open(bench->subject, threads, &bench->open))
        return false;
    free(bench->open.loaded.file.at);
    bench->open.loaded.file = (Bytes){0};
    bench->maze_bytes = (int64_t)maze_bytes(&bench->open.loaded.maze);
    return bench->is_open = workbench_identify(bench, subject_checksums(&bench->open));
}

void workbench_find_shortest(Workbench *bench) {
    const Scenario *scenario = &bench->open.scenario;
    const Maze *maze = &bench->open.loaded.maze;
    if (bench->shortest)
        return;
    bench->shortest = ALLOCATE(uint64_t, scenario->queries.count);
    for (size_t i = 0; i < scenario->queries.count; i++) {
        Query *query = &scenario->queries.at[i];
        /* To reach the farthest node, Dijkstra's algorithm must settle them all. */
        if (scenario->has_only_sources)
            query->goal = reference_farthest(maze, query->start);
        const bool is_published =
            scenario->published.count && !isnan(scenario->published.at[i].length);
        bench->shortest[i] = is_published ? NOT_SEARCHED : reference_length(maze, *query);
    }
}

const BuiltGraph *workbench_graph(Workbench *bench, GraphLevel level, int threads) {
    /* With several NUMA nodes, a one-thread search gets a copy that its own thread has touched. */
    bool must_be_local = threads == 1 && topology()->numa_nodes > 1;
    BuiltGraph *built = &bench->graphs[level][must_be_local];
    if (!built->is_built) {
        built->is_built = graph_build(
            &built->graph, &bench->open.loaded.maze,
            (GraphRequest){level, .threads = must_be_local ? 1 : parallel_default_threads()});
        built->bytes = (int64_t)graph_bytes(&built->graph);
    }
    return built->is_built ? built : NULL;
}
