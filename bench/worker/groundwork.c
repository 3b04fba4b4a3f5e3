/* What a search needs before its clock starts. Benchmarks that can share a part do so. */
#include "bench/system.h"
#include "bench/worker/measure.h"
#include "core/host.h"
#include "core/parallel.h"

BenchmarkStatus set_up_search(Trial *trial) {
    Workbench *bench = trial->bench;
    const Task *task = &trial->task;
    const BuiltGraph *built =
        workbench_open_maze(bench) ? workbench_graph(bench, task->level, task->threads) : nullptr;
    if (!built)
        return BENCHMARK_REFUSED;
    trial->searcher = (Searcher){.setup = {trial->kernel, &built->graph, trial->queue,
                                           task->threads, .options = task->options}};
    if (!kernel_complete_setup(&trial->searcher.setup))
        return BENCHMARK_NOT_APPLICABLE;
    trial->is_optimal = kernel_is_optimal(&trial->searcher.setup);
    /* A search of a corner or junction graph never reads the bitmap. */
    trial->input_bytes = built->bytes + (task->level == LEVEL_GRID ? bench->maze_bytes : 0);
    return BENCHMARK_MEASURED;
}

static Groundwork *groundwork_for(Trial *trial, const char *kind, const char *name) {
    Workbench *bench = trial->bench;
    const size_t index = names_add_formatted(&bench->groundwork_names, "%s %p %s", kind,
                                             (const void *)trial->searcher.setup.graph, name);
    if (index == bench->groundwork.count)
        LIST_APPEND(bench->groundwork, (Groundwork){});
    return &bench->groundwork.at[index];
}

/* Takes a step of the searcher, which sets `part` unless an earlier benchmark has made that. */
static bool take_step(Searcher *searcher, bool (*step)(Searcher *), void **part,
                      Groundwork *shared) {
    Account account = {};
    *part = shared->made;
    meter_start(&account, &account);
    const bool is_done = step(searcher);
    meter_stop();
    if (!shared->made)
        *shared = (Groundwork){*part, account.held};
    return is_done;
}

BenchmarkStatus equip_search(Trial *trial) {
    SearchSetup *setup = &trial->searcher.setup;
    const Kernel *kernel = trial->kernel;
    Groundwork *form =
        groundwork_for(trial, "form", kernel->form_name ? kernel->form_name : trial->task.kernel);
    if (!take_step(&trial->searcher, searcher_convert, &setup->form, form))
        return BENCHMARK_NOT_APPLICABLE;
    trial->input_bytes = kernel->convert ? form->bytes : trial->input_bytes;
    if (kernel->prepare && trial->task.stage == STAGE_SEARCH) {
        Groundwork *index = groundwork_for(trial, "index", trial->task.kernel);
        setup->threads = parallel_default_threads();
        host_policy.on_preparing = show_preparing; /* here alone, where no clock runs */
        const bool is_prepared =
            take_step(&trial->searcher, searcher_prepare, &setup->index, index);
        host_policy.on_preparing = nullptr;
        if (!is_prepared)
            return BENCHMARK_FAILED;
        setup->threads = trial->task.threads;
        trial->input_bytes += trial->index_bytes = index->bytes;
    }
    return kernel_check_memory(setup) ? BENCHMARK_MEASURED : BENCHMARK_REFUSED;
}
