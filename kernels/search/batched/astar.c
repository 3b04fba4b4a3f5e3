/* A*: settles nodes in order of cost so far plus an estimate of the cost left.
 *
 * A settled node is never reopened, which loses nothing when the heuristic is consistent.
 */
#include "kernels/search/batched/one_sided.h"
#include "kernels/search/built_in.h"
#include "kernels/search/papers.h"

static void *create(const SearchSetup *setup) {
    return one_sided_create(setup, nullptr, ORDER_GOAL);
}

const Kernel astar_kernel = {
    .name = "astar",
    .summary = "settles nodes in order of cost so far plus estimated cost left",
    .paper = ASTAR_PAPER,
    .default_queue = &queue_of_radix,
    .is_complete = true,
    .optimal = PROMISE_IF_ADMISSIBLE,
    .is_informed = true,
    .bytes_per_node = 1,
    .create = create,
    .run = one_sided_run,
    .destroy = one_sided_destroy,
};
