/* Depth-first search, with a stack in place of recursion: returns the first path that it finds. */
#include "kernels/search/batched/one_sided.h"
#include "kernels/search/built_in.h"

static void *create(const SearchSetup *setup) {
    return one_sided_create(setup, &queue_of_lifo, ORDER_ARCS);
}

const Kernel dfs_kernel = {
    .name = "dfs",
    .summary = "depth-first: the first path found",
    .paper = "Tarjan, Depth-first search and linear graph algorithms, SIAM Journal on Computing "
             "1(2) (1972)",
    .is_complete = true,
    .bytes_per_node = 1,
    .create = create,
    .run = one_sided_run,
    .destroy = one_sided_destroy,
};
