/* Breadth-first search, from one end or both: returns a path of the fewest arcs. */
#include "kernels/search/batched/one_sided.h"
#include "kernels/search/batched/two_sided.h"
#include "kernels/search/built_in.h"

static void *create_one_sided(const SearchSetup *setup) {
    return one_sided_create(setup, &queue_of_fifo, ORDER_ARCS);
}

static void *create_two_sided(const SearchSetup *setup) {
    return two_sided_create(setup, &queue_of_fifo, ORDER_ARCS);
}

const Kernel bfs_kernel = {
    .name = "bfs",
    .summary = "breadth-first: the fewest arcs",
    .paper = "Moore, The shortest path through a maze (1959)",
    .is_complete = true,
    .optimal = PROMISE_ON_EQUAL_COSTS,
    .bytes_per_node = 1,
    .create = create_one_sided,
    .run = one_sided_run,
    .destroy = one_sided_destroy,
};

const Kernel bidirectional_bfs_kernel = {
    .name = "bidirectional-bfs",
    .summary = "breadth-first from both ends, on one or two threads",
    .paper = "Pohl, Bi-directional search, Machine Intelligence 6 (1971)",
    .is_complete = true,
    .optimal = PROMISE_ON_EQUAL_COSTS,
    .is_parallel = true,
    .searches_backward = true,
    .bytes_per_node = 2,
    .create = create_two_sided,
    .run = two_sided_run,
    .destroy = two_sided_destroy,
};
