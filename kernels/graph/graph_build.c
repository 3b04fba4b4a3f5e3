/* Hands a maze to the builder for its kind of graph. */
#include "kernels/graph/builder.h"

static bool build_any(Graph *graph, GraphRequest request) {
    const Maze *maze = graph->maze;
    if (maze_is_network(maze))
        return build_network(graph, request);
    if (request.level != LEVEL_GRID)
        return build_corridor_graph(graph, request);
    graph->node_count = grid_count_open(&maze->grid);
    graph->id_count = grid_index_count(&maze->grid);
    return request.bitmap_only || !(maze->diagonals || maze->water.words) ||
           build_moves(graph, request.threads);
}

bool graph_build(Graph *graph, const Maze *maze, GraphRequest request) {
    *graph = graph_outline(maze, request.level);
    if (graph_check_level(maze, request.level) && build_any(graph, request))
        return true;
    graph_free(graph);
    return false;
}
