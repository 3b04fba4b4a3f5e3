#include "kernels/verify/path.h"

#include <inttypes.h>
#include <math.h>

#include "core/error.h"

static bool walk_route(const Maze *maze, const Route *route, Point goal, uint64_t *cost) {
    Point at = route->start;
    for (uint64_t i = 0; i < route->steps; i++) {
        uint64_t step = maze_step_cost(maze, at, route->headings[i]);
        if (step == 0)
            return FAIL("the path takes an illegal step from %u,%u", at.x, at.y);
        *cost += step;
        at = point_step(at, route->headings[i]);
    }
    return point_equals(at, goal) ||
           FAIL("the path ends at %u,%u, and not at the goal", at.x, at.y);
}

static bool check_nodes(const Graph *graph, const AttachedQuery *query, const WordList *path) {
    if (path->count == 0)
        return query->direct_cost != NO_PATH || FAIL("the path is empty");
    bool has_only_nodes = true;
    for (size_t i = 0; i < path->count; i++)
        has_only_nodes &= path->at[i] < graph->id_count && graph_has_node(graph, path->at[i]);
    if (!has_only_nodes)
        return FAIL("the path holds something that is not a node");
    if (query->start.anchor_count == 0 || !terminal_anchor_at(&query->start, path->at[0]) ||
        query->goal.anchor_count == 0 ||
        !terminal_anchor_at(&query->goal, path->at[path->count - 1]))
        return FAIL("the path does not run from the start to the goal");
    return true;
}

bool verify_path(const Graph *graph, Query query, const Answer *answer, int threads, Route *route) {
    const WordList *path = &answer->path;
    *route = (Route){};
    if (answer->outcome != OUTCOME_FOUND)
        return true;
    AttachedQuery attached;
    graph_attach(graph, query, &attached);
    if (!check_nodes(graph, &attached, path))
        return false;
    uint64_t cost = 0;
    if (graph->view == VIEW_NETWORK)
        cost = graph_path_cost(graph, path);
    else if (!route_from_path(route, graph, &attached, path, path->count > 100000 ? threads : 1) ||
             !walk_route(graph->maze, route, query.goal, &cost))
        return false;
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
