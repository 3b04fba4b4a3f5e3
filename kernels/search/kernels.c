#include "kernels/search/kernels.h"

#include <inttypes.h>

#include "core/error.h"
#include "core/usage.h"
#include "kernels/search/built_in.h"
#include "kernels/search/heuristic.h"

const char *const outcome_names[] = {"found",   "no path",       "cut off",
                                     "gave up", "out of memory", "key too large"};

bool kernel_lets_keys_fall(const SearchSetup *setup) {
    const Kernel *kernel = setup->kernel;
    return kernel->keys_fall || (kernel->is_informed && !heuristic_is_consistent(setup));
}

bool kernel_is_optimal(const SearchSetup *setup) {
    const Kernel *kernel = setup->kernel;
    return kernel->optimal == PROMISE_ALWAYS ||
           (kernel->optimal == PROMISE_ON_EQUAL_COSTS && graph_has_equal_costs(setup->graph)) ||
           (kernel->optimal == PROMISE_IF_ADMISSIBLE && heuristic_is_consistent(setup));
}

bool kernel_takes_batches(const SearchSetup *setup) {
    const Kernel *kernel = setup->kernel;
    return kernel->default_queue && !kernel->is_textbook && !kernel->keys_fall &&
           (!kernel->is_informed || heuristic_is_native(setup)) && !setup->options.pops_singly;
}

static bool check_needs(const Kernel *kernel, const Graph *graph) {
    const Maze *maze = graph->maze;
    if ((kernel->needs_plane || kernel->needs_bitmap) && !maze_is_two_way(maze))
        return FAIL("%s needs a maze whose every step can be taken both ways", kernel->name);
    if (kernel->needs_bitmap &&
        (graph->level != LEVEL_GRID || (maze->weights.most > 1 && !kernel->weighs_bitmap)))
        return FAIL("%s searches the bitmap, so it needs the grid graph%s", kernel->name,
                    kernel->weighs_bitmap ? "" : " and no weights");
    if (kernel->needs_moves && kernel->needs_moves != (maze->diagonals ? 8 : 4))
        return FAIL("%s needs %u moves", kernel->name, kernel->needs_moves);
    return true;
}

static bool check_form(const Kernel *kernel, const QueueType *queue) {
    if (!kernel->default_queue || !queue || form_is_wide(queue->form))
        return true;
    if (!kernel->is_textbook)
        return FAIL(
            "%s needs 64-bit keys and items; textbook-dijkstra and textbook-astar take other forms",
            kernel->name);
    return queue->form.item_bits > 0 ||
           FAIL("a search needs an item with each key, to hold its node");
}

bool outcome_check_answered(Outcome outcome) {
    if (outcome == OUTCOME_KEY_TOO_LARGE)
        return FAIL("the search has keys that are too large for this queue");
    return outcome != OUTCOME_NO_MEMORY || FAIL("there is no memory for the path");
}

bool kernel_complete_setup(SearchSetup *setup) {
    const Kernel *kernel = setup->kernel;
    const Maze *maze = setup->graph->maze;
    bool keys_fall = kernel_lets_keys_fall(setup);
    if (!setup->queue && kernel->default_queue)
        setup->queue = keys_fall ? &queue_of_binary : kernel->default_queue;
    if (!setup->options.budget)
        setup->options.budget = kernel->default_budget;
    if (!graph_check_level(maze, setup->graph->level))
        return false;
    if (!check_needs(kernel, setup->graph) || !check_form(kernel, setup->queue))
        return false;
    if (keys_fall && kernel->searches_backward)
        return FAIL("%s needs a heuristic that never overestimates", kernel->name);
    if (keys_fall && setup->queue && setup->queue->is_monotone)
        return FAIL(
            "%s needs keys that never fall, and this search's keys can; use a heap such as binary",
            setup->queue->name);
    return true;
}

bool kernel_check_promise(const SearchSetup *setup, const Answer *answer, uint64_t shortest) {
    const Kernel *kernel = setup->kernel;
    if (answer->outcome == OUTCOME_FOUND) {
        bool holds =
            kernel_is_optimal(setup) ? answer->length == shortest : answer->length >= shortest;
        if (shortest == NO_PATH)
            return FAIL("the search found a path, but the reference search found none");
        return holds || FAIL("the path costs %" PRIu64 ", but the reference search found %" PRIu64,
                             answer->length, shortest);
    }
    if (answer->outcome == OUTCOME_NO_PATH)
        return shortest == NO_PATH ||
               FAIL("the search says there is no path, but one costs %" PRIu64, shortest);
    if (!outcome_check_answered(answer->outcome))
        return false;
    if (answer->outcome == OUTCOME_CUT_OFF)
        return setup->options.depth.is_set ||
               FAIL("the search was cut off, but has no depth limit");
    return !kernel->is_complete ||
           (kernel->default_budget && answer->settled >= setup->options.budget) ||
           FAIL("the search is complete, yet gave up within its budget");
}

double kernel_state_bytes(const SearchSetup *setup) {
    const Kernel *kernel = setup->kernel;
    const Graph *graph = setup->graph;
    const double each_side = (graph->view == VIEW_NETWORK ? 4 : 0) +
                             (setup->queue && setup->queue->has_decrease_key ? 4 : 0);
    const double to_clear = 0.25; /* the list of what a short query touched */
    return (double)graph->id_count *
           (kernel->bytes_per_node + (each_side + to_clear) * (1 + kernel->searches_backward));
}

bool kernel_check_memory(const SearchSetup *setup) {
    return usage_require(kernel_state_bytes(setup), "the search");
}
