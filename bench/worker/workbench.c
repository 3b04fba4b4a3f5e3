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
    bench->open.loaded.file = (Bytes){};
    bench->maze_bytes = (int64_t)maze_bytes(&bench->open.loaded.maze);
    return bench->is_open = workbench_identify(bench, subject_checksums(&bench->open));
}

void workbench_ask_reference(Workbench *bench, size_t index) {
    bench->shortest[index] =
        (Shortest){KNOWN_BY_REFERENCE, reference_length(&bench->open.loaded.maze,
                                                        bench->open.scenario.queries.at[index])};
}

static void list_what_is_known(Workbench *bench) {
    const Scenario *scenario = &bench->open.scenario;
    bench->shortest = ALLOCATE_ZEROED(Shortest, scenario->queries.count);
    for (size_t i = 0; i < scenario->queries.count; i++) {
        Query *query = &scenario->queries.at[i];
        /* To reach the farthest node, Dijkstra's algorithm must settle them all. */
        if (scenario->has_only_sources)
            query->goal = reference_farthest(&bench->open.loaded.maze, query->start);
        if (scenario->published.count && !isnan(scenario->published.at[i].length))
            bench->shortest[i].how = KNOWN_AS_PUBLISHED;
    }
}

void workbench_find_shortest(Workbench *bench, bool rivals_agree) {
    enum { FEWEST_SAMPLED = 16, PLACES_SEARCHED = 50000000 };
    const Maze *maze = &bench->open.loaded.maze;
    if (!bench->shortest)
        list_what_is_known(bench);
    const size_t all = bench->open.scenario.queries.count,
                 affordable = PLACES_SEARCHED / (grid_area(&maze->grid) + maze->network.node_count),
                 sample =
                     rivals_agree ? lesser_of(all, greater_of(affordable, FEWEST_SAMPLED)) : all;
    for (size_t i = 0; i < sample; i++)
        if (bench->shortest[part_start(all, sample, i)].how == KNOWN_NOT)
            workbench_ask_reference(bench, part_start(all, sample, i));
    size_t counts[KNOWN_BY_REFERENCE + 1] = {};
    for (size_t i = 0; i < all; i++)
        counts[bench->shortest[i].how]++;
    bench->sampled =
        counts[KNOWN_NOT] + counts[KNOWN_BY_A_RIVAL] > 0 ? counts[KNOWN_BY_REFERENCE] : 0;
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
    return built->is_built ? built : nullptr;
}
