/* A byte of legal moves for each pixel, for diagonals and for water. */
#include "core/parallel.h"
#include "core/usage.h"
#include "kernels/graph/builder.h"
#include "kernels/graph/tiles.h"
#include "kernels/graph/view.h"

/* With no water, the moves of 64 pixels follow from three rows of bits. */
static void list_dry_moves_in_row(void *context, size_t y) {
    const Graph *graph = context;
    const size_t stride = graph->grid.stride;
    for (const uint64_t *word = grid_row(&graph->grid, y), *end = word + stride; word < end;
         word++) {
        Neighbourhood n = row_neighbourhood(word, stride);
        Neighbourhood above = row_neighbourhood(word - stride, stride),
                      below = row_neighbourhood(word + stride, stride);
        const uint64_t legal[8] = {n.up,
                                   n.down,
                                   n.left,
                                   n.right,
                                   n.up & n.left & above.left,
                                   n.down & n.right & below.right,
                                   n.up & n.right & above.right,
                                   n.down & n.left & below.left};
        uint8_t *moves = graph->moves[FORWARD] + 64 * (word - graph->grid.words);
        for (size_t first = 0; first < 64; first += 8) {
            uint64_t eight = 0;
            for (unsigned heading = 0; heading < 8; heading++)
                eight |= bitmap_flags_of((uint8_t)((legal[heading] & n.open) >> first)) << heading;
            __builtin_memcpy(moves + first, &eight, sizeof eight);
        }
    }
}

static void list_moves_in_row(void *context, size_t y) {
    const Graph *graph = context;
    const Maze *maze = graph->maze;
    for (Point at = {0, y};
         (at.x = grid_find_in_row(&maze->grid, y, at.x, true)) < maze->grid.width; at.x++) {
        NodeId node = grid_index(&maze->grid, at);
        for (unsigned heading = 0; heading < 8; heading++) {
            graph->moves[FORWARD][node] |= (maze_step_cost(maze, at, heading) > 0) << heading;
            Point from = point_step(at, heading);
            if (grid_is_open(&maze->grid, from))
                graph->moves[BACKWARD][node] |= (maze_step_cost(maze, from, heading ^ 1) > 0)
                                                << heading;
        }
    }
}

bool build_moves(Graph *graph, int threads) {
    const Maze *maze = graph->maze;
    if (!usage_require((double)graph->id_count * (maze->water.words ? 2 : 1), "the graph"))
        return false;
    graph->view = VIEW_MOVES;
    graph->straight_cost = maze->diagonals ? OCTILE_STRAIGHT_COST : 1;
    graph->diagonal_cost = maze->diagonals ? OCTILE_DIAGONAL_COST : 2;
    graph->moves[FORWARD] = ALLOCATE_ZEROED(uint8_t, graph->id_count);
    graph->moves[BACKWARD] =
        maze->water.words ? ALLOCATE_ZEROED(uint8_t, graph->id_count) : graph->moves[FORWARD];
    parallel_parts(threads, maze->grid.height,
                   maze->water.words ? list_moves_in_row : list_dry_moves_in_row, graph);
    return true;
}
