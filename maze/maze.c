#include "maze/maze.h"

#include "core/checksum.h"
#include "core/error.h"

static bool can_enter(const Maze *maze, Point from, Point to) {
    return grid_is_open(&maze->grid, to) &&
           (!grid_is_open(&maze->water, to) || grid_is_open(&maze->water, from));
}

uint64_t maze_step_cost(const Maze *maze, Point from, unsigned heading) {
    Point to = point_step(from, heading);
    if (!can_enter(maze, from, to))
        return 0;
    if (heading >= 4) {
        bool clear = maze->diagonals && can_enter(maze, from, (Point){to.x, from.y}) &&
                     can_enter(maze, from, (Point){from.x, to.y});
        return clear ? OCTILE_DIAGONAL_COST : 0;
    }
    if (maze->diagonals)
        return OCTILE_STRAIGHT_COST;
    return maze->weights.most > 1 ? step_weight(maze->weights, from, heading) : 1;
}

bool maze_check_point(const Maze *maze, Point point, const char *what) {
    const Grid *grid = &maze->grid;
    if (maze_is_network(maze))
        return point.x < maze->network.node_count ||
               FAIL("%s %u is outside the graph, whose nodes are %u to %u", what,
                    point.x + maze->network.first_id, maze->network.first_id,
                    maze->network.node_count - 1 + maze->network.first_id);
    if (point.x >= grid->width || point.y >= grid->height)
        return FAIL("%s %u,%u is outside the maze, which is %u x %u", what, point.x, point.y,
                    grid->width, grid->height);
    return grid_is_open(grid, point) || FAIL("%s %u,%u is on a wall", what, point.x, point.y);
}

uint64_t maze_checksum(const Maze *maze) {
    if (maze_is_network(maze))
        return network_checksum(&maze->network);
    return grid_checksum(&maze->grid) +
           (maze->water.words ? random_mix(grid_checksum(&maze->water)) : 0);
}

uint64_t queries_checksum(const Maze *maze, const Query *queries, size_t count) {
    const Network *network = &maze->network;
    return checksum_bytes(checksum_bytes(0, queries, count * sizeof *queries), network->coordinates,
                          network->coordinates ? network->node_count * sizeof(Coordinate) : 0);
}

size_t maze_bytes(const Maze *maze) {
    return memory_block_bytes(maze->grid.words) + memory_block_bytes(maze->water.words) +
           adjacency_bytes(&maze->network.forward) + memory_block_bytes(maze->network.coordinates);
}

void maze_free(Maze *maze) {
    grid_free(&maze->grid);
    grid_free(&maze->water);
    network_free(&maze->network);
}
