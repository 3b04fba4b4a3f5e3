#include "kernels/verify/reference.h"

#include "kernels/queues/support/plain_heap.h"

/* Breadth-first, a level at a time, filling in a copy of the bitmap. */
static uint64_t count_steps(const Maze *maze, Query query) {
    const Grid *grid = &maze->grid;
    uint64_t *unseen = ALLOCATE(uint64_t, grid_index_count(grid) / 64),
             goal = grid_index(grid, query.goal);
    for (uint64_t i = 0; i < grid_index_count(grid) / 64; i++)
        unseen[i] = grid->words[i];
    WordList level = {}, next = {};
    LIST_APPEND(level, grid_index(grid, query.start));
    bitmap_clear(unseen, level.at[0]);
    uint64_t steps = 0;
    for (; bitmap_test(unseen, goal) && level.count > 0; steps++) {
        LIST_RESERVE(next, 4 * level.count);
        for (size_t i = 0; i < level.count; i++)
            for (unsigned heading = 0; heading < 4; heading++) {
                uint64_t pixel = next.at[next.count] = level.at[i] + grid_step(grid, heading);
                next.count += bitmap_test(unseen, pixel);
                bitmap_clear(unseen, pixel);
            }
        WordList emptied = {level.at, 0, level.capacity};
        level = next;
        next = emptied;
    }
    steps = bitmap_test(unseen, goal) ? NO_PATH : steps;
    free(unseen);
    free(level.at);
    free(next.at);
    return steps;
}

static uint64_t place_of(const Maze *maze, Point point) {
    return maze_is_network(maze) ? point.x : grid_index(&maze->grid, point);
}

/* Dijkstra's algorithm. Returns the last entry settled, which is the goal's if it was reached. */
static PlainEntry settle_until(const Maze *maze, Point start, uint64_t goal) {
    const Adjacency *forward = &maze->network.forward;
    uint64_t places =
        maze_is_network(maze) ? maze->network.node_count : grid_index_count(&maze->grid);
    uint64_t *settled = ALLOCATE_ZEROED(uint64_t, places / 64 + 1);
    PlainHeap heap = {};
    PlainEntry last = {0, place_of(maze, start)};
    plain_heap_push(&heap, last.key, last.tie);
    while (heap.count > 0 && last.tie != goal) {
        PlainEntry entry = plain_heap_pop(&heap);
        if (bitmap_test(settled, entry.tie))
            continue;
        bitmap_set(settled, entry.tie);
        last = entry;
        if (maze_is_network(maze)) {
            for (uint32_t i = forward->first_out[entry.tie]; i < forward->first_out[entry.tie + 1];
                 i++)
                if (!bitmap_test(settled, forward->arcs[i].head))
                    plain_heap_push(&heap, entry.key + forward->arcs[i].cost,
                                    forward->arcs[i].head);
            continue;
        }
        Point at = grid_point(&maze->grid, entry.tie);
        for (unsigned heading = 0; heading < (maze->diagonals ? 8 : 4); heading++) {
            uint64_t next = place_of(maze, point_step(at, heading)),
                     cost = maze_step_cost(maze, at, heading);
            if (cost > 0 && !bitmap_test(settled, next))
                plain_heap_push(&heap, entry.key + cost, next);
        }
    }
    free(heap.at);
    free(settled);
    return last;
}

uint64_t reference_length(const Maze *maze, Query query) {
    if (!maze_is_network(maze) && !maze->diagonals && !maze->water.words && maze->weights.most <= 1)
        return count_steps(maze, query);
    PlainEntry last = settle_until(maze, query.start, place_of(maze, query.goal));
    return last.tie == place_of(maze, query.goal) ? last.key : NO_PATH;
}

Point reference_farthest(const Maze *maze, Point start) {
    uint64_t place = settle_until(maze, start, UINT64_MAX).tie;
    return maze_is_network(maze) ? (Point){place, 0} : grid_point(&maze->grid, place);
}
