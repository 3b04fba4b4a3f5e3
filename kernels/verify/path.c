#include "kernels/verify/path.h"

#include <inttypes.h>
#include <math.h>

#include "core/error.h"

static bool walk_route(const Maze *maze, const Route *route, Query *ends, uint64_t *cost) {
    Point at = route->start;
    for (uint64_t i = 0; i < route->steps; i++) {
        uint64_t step = maze_step_cost(maze, at, route->headings[i]);
        if (step == 0)
            return FAIL("the path takes an illegal step from %u,%u", at.x, at.y);
        *cost += step;
        at = point_step(at, route->headings[i]);
    }
    *ends = (Query){route->start, at};
    return true;
}

bool verify_path(const Graph *graph, Query query, const Answer *answer, int threads, Route *route) {
    const WordList *path = &answer->path;
    *route = (Route){0};
    if (answer->outcome != OUTCOME_FOUND)
        return true;
    bool has_only_nodes = path->count > 0;
    for (size_t i = 0; i < path->count; i++)
        has_only_nodes &= path->at[i] < graph->id_count && graph_has_node(graph, path->at[i]);
    if (!has_only_nodes)
        return FAIL("the path is empty, or holds something that is not a node");
    Query ends = {{path->at[0], 0}, {path->at[path->count - 1], 0}};
    uint64_t cost = 0;
    if (graph->view == VIEW_NETWORK)
        cost = graph_path_cost(graph, path);
    else if (!route_from_path(route, graph, path, path->count > 100000 ? threads : 1) ||
             !walk_route(graph->maze, route, &ends, &cost))
        return false;
    if (!point_equals(ends.start, query.start) || !point_equals(ends.goal, query.goal))
        return FAIL("the path does not run from the start to the goal");
    if (cost == UINT64_MAX)
        return FAIL("the path has two nodes in a row that no arc joins");
    return cost == answer->length ||
           FAIL("the path costs %" PRIu64 ", but the search says %" PRIu64, cost, answer->length);
}

double shown_length(const Maze *maze, const Answer *answer, const Route *route) {
    if (!maze->diagonals)
        return (double)answer->length;
    uint64_t diagonals = 0;
    for (uint64_t i = 0; i < route->steps; i++)
        diagonals += route->headings[i] >= 4;
    return (double)(route->steps - diagonals) + M_SQRT2 * (double)diagonals;
}
