#include "kernels/graph/graph.h"

#include "core/error.h"
#include "kernels/graph/tiles.h"
#include "kernels/graph/view.h"

const char *const graph_level_names[] = {"grid", "corner", "junction", nullptr};
const char *const graph_level_summaries[] = {
    "every open pixel; or a graph as it is given",
    "every open pixel but the middle of a straight corridor",
    "every open pixel that does not have exactly two open neighbours",
};

/* What kind of maze this is, if it has no corridors to compress. */
static const char *grid_only_kind(const Maze *maze) {
    return maze_is_network(maze) ? "a graph from a file"
           : maze->diagonals     ? "a search with eight moves"
           : maze->water.words   ? "a map with water"
                                 : nullptr;
}

bool graph_level_applies(const Maze *maze, GraphLevel level) {
    return level == LEVEL_GRID || !grid_only_kind(maze);
}

bool graph_check_level(const Maze *maze, GraphLevel level) {
    return graph_level_applies(maze, level) || FAIL("%s has no %s graph; use the grid graph",
                                                    grid_only_kind(maze), graph_level_names[level]);
}

GraphLevel graph_smallest_level(const Maze *maze) {
    return grid_only_kind(maze) ? LEVEL_GRID : LEVEL_JUNCTION;
}

Graph graph_outline(const Maze *maze, GraphLevel level) {
    return (Graph){.level = level,
                   .view = maze_is_network(maze) ? VIEW_NETWORK : VIEW_BITMAP,
                   .maze = maze,
                   .grid = maze->grid,
                   .weights = maze->weights,
                   .most_arcs_at_once = maze->diagonals ? 8 : 4};
}

void graph_free(Graph *graph) {
    free(graph->arcs);
    free(graph->positions);
    if (graph->moves[BACKWARD] != graph->moves[FORWARD])
        free(graph->moves[BACKWARD]);
    free(graph->moves[FORWARD]);
    adjacency_free(&graph->adjacency[BACKWARD]);
    graph->arcs = graph->positions = graph->moves[FORWARD] = graph->moves[BACKWARD] = nullptr;
}

size_t graph_bytes(const Graph *graph) {
    const bool shares_moves = graph->moves[BACKWARD] == graph->moves[FORWARD];
    return memory_block_bytes(graph->arcs) + memory_block_bytes(graph->positions) +
           memory_block_bytes(graph->moves[FORWARD]) * (shares_moves ? 1 : 2) +
           adjacency_bytes(&graph->adjacency[BACKWARD]);
}

NodeId graph_node_at(const Graph *graph, Point point) {
    if (!view_has_ports(graph->view))
        return graph->view == VIEW_NETWORK ? point.x : grid_index(&graph->grid, point);
    uint64_t low = 0, high = graph->node_count;
    while (high - low > 1) {
        uint64_t middle = (low + high) / 2;
        if (tile_order(view_point(graph->view, graph, middle)) <= tile_order(point))
            low = middle;
        else
            high = middle;
    }
    assert(point_equals(view_point(graph->view, graph, low), point));
    return low;
}

bool graph_has_node(const Graph *graph, uint64_t id) {
    return (graph->view != VIEW_BITMAP && graph->view != VIEW_MOVES) ||
           bitmap_test(graph->grid.words, id);
}

double junction_share(const Grid *grid) {
    uint64_t nodes = 0, open = 1;
    for (uint32_t y = 0; y < grid->height;
         y += grid->height / 256 | 1) /* odd, to meet walls and cells */
        for (const uint64_t *word = grid_row(grid, y); word < grid_row(grid, y + 1); word++) {
            nodes += __builtin_popcountll(
                node_pixels(row_neighbourhood(word, grid->stride), LEVEL_JUNCTION));
            open += __builtin_popcountll(*word);
        }
    return (double)nodes / (double)open;
}

bool graph_has_equal_costs(const Graph *graph) {
    return graph->level == LEVEL_GRID && graph->view != VIEW_NETWORK && !graph->maze->diagonals &&
           graph->weights.most <= 1;
}
