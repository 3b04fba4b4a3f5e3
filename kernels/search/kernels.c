#include "kernels/search/kernels.h"

#include <inttypes.h>

#include "core/error.h"
#include "core/usage.h"
#include "kernels/search/built_in.h"
#include "kernels/search/heuristic.h"

const char *const outcome_names[] = {"found", "no path", "cut off", "gave up"};

bool kernel_lets_keys_fall(const Kernel *kernel, const SearchSetup *setup) {
    return kernel->keys_fall || (kernel->is_informed && !heuristic_is_consistent(setup));
}

bool kernel_is_optimal(const Kernel *kernel, const SearchSetup *setup) {
    return kernel->optimal == PROMISE_ALWAYS ||
           (kernel->optimal == PROMISE_ON_EQUAL_COSTS && graph_has_equal_costs(setup->graph)) ||
           (kernel->optimal == PROMISE_IF_ADMISSIBLE && heuristic_is_consistent(setup));
}

bool kernel_takes_batches(const Kernel *kernel, const SearchSetup *setup) {
    return kernel->default_queue && !kernel->is_textbook && !kernel->keys_fall &&
           (!kernel->is_informed || heuristic_is_native(setup)) && !setup->options.pops_singly;
}

bool kernel_complete_setup(const Kernel *kernel, SearchSetup *setup) {
    const Maze *maze = setup->graph->maze;
    bool keys_fall = kernel_lets_keys_fall(kernel, setup);
    if (!setup->queue && kernel->default_queue)
        setup->queue = keys_fall ? &queue_of_binary : kernel->default_queue;
    if (!setup->options.budget)
        setup->options.budget = kernel->default_budget;
    if (!graph_check_level(maze, setup->graph->level))
        return false;
    if (kernel->needs_plane && (maze_is_network(maze) || maze->water.words))
        return FAIL("%s needs a maze whose every step can be taken both ways", kernel->name);
    if (keys_fall && kernel->searches_backward)
        return FAIL("%s needs a heuristic that never overestimates", kernel->name);
    if (keys_fall && setup->queue && setup->queue->is_monotone)
        return FAIL(
            "%s needs keys that never fall, and this search's keys can; use a heap such as binary",
            setup->queue->name);
    return true;
}

bool kernel_check_promise(const Kernel *kernel, const SearchSetup *setup, const Answer *answer,
                          uint64_t shortest) {
    if (answer->outcome == OUTCOME_FOUND) {
        bool holds = kernel_is_optimal(kernel, setup) ? answer->length == shortest
                                                      : answer->length >= shortest;
        return holds || FAIL("the path costs %" PRIu64 ", but the reference search found %" PRIu64,
                             answer->length, shortest);
    }
    if (answer->outcome == OUTCOME_NO_PATH)
        return shortest == NO_PATH ||
               FAIL("the search says there is no path, but one costs %" PRIu64, shortest);
    if (answer->outcome == OUTCOME_CUT_OFF)
        return setup->options.depth > 0 || FAIL("the search was cut off, but has no depth limit");
    return !kernel->is_complete ||
           (kernel->default_budget && answer->settled >= setup->options.budget) ||
           FAIL("the search is complete, yet gave up within its budget");
}

double kernel_state_bytes(const Kernel *kernel, const SearchSetup *setup) {
    const Graph *graph = setup->graph;
    const double each_side = (graph->view == VIEW_NETWORK ? 4 : 0) +
                             (setup->queue && setup->queue->has_decrease_key ? 4 : 0);
    return (double)graph->id_count *
           (kernel->bytes_per_node + each_side * (1 + kernel->searches_backward));
}

bool kernel_check_memory(const Kernel *kernel, const SearchSetup *setup) {
    return usage_require(kernel_state_bytes(kernel, setup), "the search");
}

bool kernel_prepare(const Kernel *kernel, SearchSetup *setup) {
    if (!kernel->prepare)
        return true;
    setup->prepared = kernel->prepare(setup->graph);
    return setup->prepared && (!kernel->accepts || kernel->accepts(setup->prepared));
}

void kernel_release(const Kernel *kernel, SearchSetup *setup) {
    if (setup->prepared)
        kernel->release((void *)setup->prepared);
    setup->prepared = NULL;
}
