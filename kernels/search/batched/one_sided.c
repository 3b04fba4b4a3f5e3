#include "kernels/search/batched/one_sided.h"

void *one_sided_create(const SearchSetup *setup, const QueueType *queue, KeyOrder order) {
    SearchSetup own = *setup;
    own.queue = queue ? queue : setup->queue;
    Frontier *frontier = memory_aligned(sizeof *frontier);
    frontier_create(frontier, &own, FORWARD, order);
    return frontier;
}

void one_sided_run(void *search, const Terminal *start, const Terminal *goal, Answer *answer) {
    Frontier *frontier = search;
    frontier_restart(frontier, start, goal);
    while (!frontier_has_arrived(frontier->order, frontier, &frontier->tree) &&
           !frontier->is_exhausted)
        frontier_advance(frontier, FRONTIER_ROUND);
    answer->settled = frontier->settled_total;
    tree_answer(&frontier->tree, goal, answer);
}

void one_sided_destroy(void *search) {
    frontier_destroy(search);
    free(search);
}
