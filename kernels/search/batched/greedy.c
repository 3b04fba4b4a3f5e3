/* Greedy best-first search: always expands the node that looks nearest to the goal. */
#include "kernels/search/batched/one_sided.h"
#include "kernels/search/built_in.h"

static void *create(const SearchSetup *setup) {
    return one_sided_create(setup, nullptr, ORDER_GREEDY);
}

const Kernel greedy_kernel = {
    .name = "greedy",
    .summary = "best-first on the heuristic alone",
    .paper = "Doran and Michie, Experiments with the Graph Traverser program, Proceedings of the "
             "Royal Society A 294 (1966)",
    .default_queue = &queue_of_binary,
    .is_complete = true,
    .is_informed = true,
    .keys_fall = true,
    .bytes_per_node = 1,
    .create = create,
    .run = one_sided_run,
    .destroy = one_sided_destroy,
};
