/* The table of our searches. CMakeLists.txt lists our queues, for queue_list.h's EACH_QUEUE. */
#pragma once

#include "kernels/search/search.h"
#include "queue_list.h"

// clang-format off
#define EACH_KERNEL(KERNEL) \
    KERNEL(dijkstra) \
    KERNEL(astar) \
    KERNEL(bidirectional) \
    KERNEL(delta_stepping) \
    KERNEL(wavefront) \
    KERNEL(cell_bfs) \
    KERNEL(cell_near_far) \
    KERNEL(jump_points) \
    KERNEL(landmarks) \
    KERNEL(hierarchy) \
    KERNEL(subgoals) \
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
    KERNEL(slime_mould)
// clang-format on

#define DECLARE_KERNEL(name) extern const Kernel name##_kernel;
#define DECLARE_QUEUE(symbol) extern const QueueType symbol;
EACH_KERNEL(DECLARE_KERNEL)
EACH_QUEUE(DECLARE_QUEUE)
extern const QueueType queue_of_fifo, queue_of_lifo, queue_of_floor;

/* Each ends with NULL. */
extern const Kernel *const our_kernels[];
extern const QueueType *const our_queues[];
