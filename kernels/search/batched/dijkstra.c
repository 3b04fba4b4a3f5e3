/* Dijkstra's algorithm: settles nodes in order of their cost from the start. */
#include "kernels/search/batched/one_sided.h"
#include "kernels/search/built_in.h"
#include "kernels/search/papers.h"

static void *create(const SearchSetup *setup) {
    return one_sided_create(setup, nullptr, ORDER_COST);
}

const Kernel dijkstra_kernel = {
    .name = "dijkstra",
    .summary = "settles nodes in order of cost from the start",
    .paper = DIJKSTRA_PAPER,
    .default_queue = &queue_of_bucket,
    .is_complete = true,
    .optimal = PROMISE_ALWAYS,
    .bytes_per_node = 1,
    .create = create,
    .run = one_sided_run,
    .destroy = one_sided_destroy,
};
