/* Bidirectional A* with balanced keys, 2g + h(own target) - h(own root), which is BAE*.
 *
 * The keys are integers that never fall, so any queue will do. Each side may have its own thread.
 */
#include "kernels/search/batched/two_sided.h"
#include "kernels/search/built_in.h"

static void *create(const SearchSetup *setup) {
    return two_sided_create(setup, nullptr, ORDER_BALANCED);
}

const Kernel bidirectional_kernel = {
    .name = "bidirectional",
    .summary = "A* from both ends with balanced keys, on one or two threads",
    .paper = "Sadhukhan, Bidirectional heuristic search based on error estimate (2013)",
    .default_queue = &queue_of_bucket,
    .is_complete = true,
    .optimal = PROMISE_IF_ADMISSIBLE,
    .is_informed = true,
    .is_parallel = true,
    .searches_backward = true,
    .bytes_per_node = 2,
    .create = create,
    .run = two_sided_run,
    .destroy = two_sided_destroy,
};
