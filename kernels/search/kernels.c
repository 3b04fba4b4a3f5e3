#include "kernels/search/kernels.h"

#include "core/error.h"
#include "core/text.h"
#include "core/usage.h"
#include "kernels/queues/queues.h"
#include "kernels/search/heuristic.h"

// clang-format off
#define EACH_KERNEL(KERNEL) \
    KERNEL(dijkstra) \
    KERNEL(astar) \
    KERNEL(bidirectional) \
    KERNEL(delta_stepping) \
    KERNEL(textbook_dijkstra) \
    KERNEL(textbook_astar) \
    KERNEL(bfs) \
    KERNEL(bidirectional_bfs) \
    KERNEL(dfs) \
    KERNEL(depth_limited) \
    KERNEL(iterative_deepening) \
    KERNEL(ida_star) \
    KERNEL(greedy) \
    KERNEL(wall_follower) \
    KERNEL(genetic) \
    KERNEL(slime_mould) \
    EACH_PEER(KERNEL)
// clang-format on

#include "peer_list.h"

#define DECLARE(name) extern const Kernel name##_kernel;
#define LIST_ENTRY(name) &name##_kernel,
EACH_KERNEL(DECLARE)
const Kernel *const kernels[] = {EACH_KERNEL(LIST_ENTRY) NULL};

const char *const outcome_names[] = {"found", "no path", "cut off", "gave up"};

const Kernel *kernel_named(const char *name) {
    return parse_entry(span_of(name), "kernel", kernels);
}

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
        setup->queue = queue_type_named(keys_fall ? "binary" : kernel->default_queue);
    if (!setup->options.budget)
        setup->options.budget = kernel->default_budget;
    if (!graph_level_applies(maze, setup->graph->level))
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

bool kernel_check_memory(const Kernel *kernel, const SearchSetup *setup) {
    const Graph *graph = setup->graph;
    double each_side = (graph->view == VIEW_NETWORK ? 4 : 0) +
                       (setup->queue && setup->queue->has_decrease_key ? 4 : 0);

    return usage_require((double)graph->id_count *
                             (kernel->bytes_per_node + each_side * (1 + kernel->searches_backward)),
                         "the search");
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
