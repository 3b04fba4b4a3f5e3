#include "bench/harness/measure.h"

#include "bench/results/results.h"
#include "core/parallel.h"
#include "core/usage.h"
#include "kernels/search/reference.h"

/* The slow clocks are read outside the one that matters. */
void stopwatch_start(Stopwatch *watch) {
    counters_add(watch->counts, -1);
    watch->cpu_seconds -= process_cpu_seconds();
    watch->seconds -= seconds_now();
}

void stopwatch_stop(Stopwatch *watch) {
    watch->seconds += seconds_now();
    watch->cpu_seconds += process_cpu_seconds();
    counters_add(watch->counts, 1);
}

bool workbench_open_maze(Workbench *bench) {
    if (bench->is_open)
        return true;
    subject_close(&bench->open);
    /* On one thread, so that the bitmap is on the memory of the thread that searches it. */
    int threads = topology()->numa_nodes > 1 ? 1 : parallel_default_threads();
    int64_t before = usage_held_bytes();
    bench->is_open = subject_open(bench->subject, threads, &bench->open);
    free(bench->open.loaded.file.at);
    bench->open.loaded.file = (Bytes){0};
    bench->maze_bytes = usage_held_bytes() - before;
    Scenario *scenario = &bench->open.scenario;
    /* To reach the farthest node, Dijkstra's algorithm must settle them all. */
    for (size_t i = 0; bench->is_open && scenario->has_only_sources && i < scenario->queries.count;
         i++)
        scenario->queries.at[i].goal =
            reference_farthest(&bench->open.loaded.maze, scenario->queries.at[i].start);
    return bench->is_open;
}

GraphRequest workbench_request(const Workbench *bench, GraphLevel level, int threads) {
    return (GraphRequest){level, threads, bench->open.scenario.queries.at,
                          bench->open.scenario.queries.count, false};
}

const BuiltGraph *workbench_graph(Workbench *bench, GraphLevel level, int threads) {
    /* With several NUMA nodes, a one-thread search gets a copy that its own thread has touched. */
    bool must_be_local = threads == 1 && topology()->numa_nodes > 1;
    BuiltGraph *built = &bench->graphs[level][must_be_local];
    if (!built->is_built) {
        int64_t before = usage_held_bytes();
        built->is_built = graph_build(
            &built->graph, &bench->open.loaded.maze,
            workbench_request(bench, level, must_be_local ? 1 : parallel_default_threads()));
        built->bytes = usage_held_bytes() - before;
    }
    return built->is_built ? built : NULL;
}

void note_memory(const Trial *trial, json_t *fields, uint64_t resident_before, int64_t graph_bytes,
                 int64_t state_bytes, int64_t queue_bytes) {
    /* The worker also holds other benchmarks' graphs, which are no part of this one's peak. */
    uint64_t growth = greater_of(usage_peak_resident_bytes(), resident_before) - resident_before;
    set_count(fields, "peak_resident_bytes", growth + trial->input_bytes);
    if (!usage_is_counted())
        return;
    set_count(fields, "max_bytes_used", graph_bytes + state_bytes + queue_bytes);
    set_count(fields, "graph_bytes", graph_bytes);
    set_count(fields, "state_bytes", state_bytes);
    set_count(fields, "queue_peak_bytes", queue_bytes);
    /* Outgrown blocks stay resident for a while, and huge pages round everything up. */
    uint64_t explained = 3 * (uint64_t)(state_bytes + queue_bytes) + (16 << 20);
    if (trial->queue && growth > explained)
        set_count(fields, "untracked_resident_bytes", growth - state_bytes - queue_bytes);
}

void note_queue(const Trial *trial, json_t *fields, const QueueCounts *counts) {
    set_count(fields, "pushes", counts->pushes);
    set_count(fields, "pops", counts->pops);
    set_count(fields, "stale_pops", counts->stale_pops);
    set_count(fields, "decrease_keys", counts->decreases);
    set_count(fields, "queue_peak_items", counts->peak_items);
    const QueueType *type = trial->queue;
    if (type)
        json_object_update_new(fields, json_pack("{s:i, s:b, s:b, s:b}", "entry_bytes",
                                                 type->entry_bytes, "batches", type->pops_ties,
                                                 "has_decrease_key", type->has_decrease_key,
                                                 "monotone_only", type->is_monotone));
}
