/* The graphs and searches of mazebench.h. */
#include "api/call.h"
#include "api/load.h"
#include "api/solver.h"
#include "core/error.h"
#include "core/usage.h"
#include "kernels/search/built_in.h"
#include "kernels/verify/path.h"

static bool read_options(MazebenchGraphOptions given, SolverRequest *request) {
    int level = 0;
    *request = (SolverRequest){.threads = given.threads, .options.seed = 1, .is_kept = true};
    if (given.level && !parse_choice(span_of(given.level), "level", graph_level_names, &level))
        return false;
    request->level = (LevelChoice){given.level != nullptr, level};
    if (given.kernel &&
        !(request->kernel = parse_entry(span_of(given.kernel), "kernel", our_kernels)))
        return false;
    if (given.queue && !(request->queue = parse_entry(span_of(given.queue), "queue", our_queues)))
        return false;
    if (request->queue && request->kernel && !request->kernel->default_queue)
        return FAIL("%s takes no queue", given.kernel);
    return call_take_threads(&request->threads);
}

MazebenchStatus mazebench_graph_build(const MazebenchMaze *maze,
                                      const MazebenchGraphOptions *options,
                                      MazebenchGraph **graph) {
    const Call call = call_begin();
    Solver *solver =
        usage_require(sizeof *solver, "the graph") ? ALLOCATE_ZEROED(Solver, 1) : nullptr;
    SolverRequest request;
    const bool is_built = solver &&
                          read_options(options ? *options : (MazebenchGraphOptions){}, &request) &&
                          solver_build(solver, &maze->maze, request) && solver_open(solver);
    if (!is_built)
        mazebench_graph_free(solver);
    *graph = is_built ? solver : nullptr;
    return call_end(call, is_built);
}

void mazebench_graph_free(MazebenchGraph *graph) {
    if (graph)
        solver_free(graph);
    free(graph);
}

struct MazebenchSearch {
    Searcher searcher;
    Query query;
    bool has_path;
    MazebenchPoint *points;
};

MazebenchStatus mazebench_search_create(const MazebenchGraph *graph, MazebenchSearch **search) {
    const Call call = call_begin();
    Searcher open = graph->searcher;
    const bool fits = call_take_threads(&open.setup.threads) && kernel_check_memory(&open.setup);
    *search = fits ? ALLOCATE(MazebenchSearch, 1) : nullptr;
    if (fits)
        **search = (MazebenchSearch){.searcher = searcher_beside(&open, nullptr)};
    return call_end(call, fits);
}

static bool take_point(const Maze *maze, MazebenchPoint given, const char *what, Point *point) {
    *point = maze_is_network(maze) ? (Point){given.x - maze->network.first_id, 0}
                                   : (Point){given.x, given.y};
    return maze_check_point(maze, *point, what);
}

MazebenchStatus mazebench_search_run(MazebenchSearch *search, MazebenchPoint start,
                                     MazebenchPoint goal, double *length) {
    const Maze *maze = search->searcher.setup.graph->maze;
    search->has_path = false;
    if (!take_point(maze, start, "the start", &search->query.start) ||
        !take_point(maze, goal, "the goal", &search->query.goal))
        return MAZEBENCH_REFUSED;
    searcher_query(&search->searcher, search->query);
    const Answer *answer = searcher_answer(&search->searcher);
    if (answer->outcome != OUTCOME_FOUND) {
        error_set("%s", outcome_names[answer->outcome]);
        return answer->outcome == OUTCOME_NO_PATH     ? MAZEBENCH_NO_PATH
               : answer->outcome == OUTCOME_NO_MEMORY ? MAZEBENCH_NO_MEMORY
                                                      : MAZEBENCH_GAVE_UP;
    }
    search->has_path = true;
    *length = (double)answer->length / (maze->diagonals ? OCTILE_STRAIGHT_COST : 1);
    return MAZEBENCH_OK;
}

/* No step costs less than a straight one, and a path has no pixel twice. */
static uint64_t most_points(const Maze *maze, const Answer *answer) {
    if (maze_is_network(maze))
        return answer->path.count;
    return 1 + lesser_of(answer->length / (maze->diagonals ? OCTILE_STRAIGHT_COST : 1),
                         grid_area(&maze->grid));
}

static bool list_points(MazebenchSearch *search, size_t *count) {
    const Graph *graph = search->searcher.setup.graph;
    const Answer *answer = &search->searcher.answer;
    const double bytes_per_point = sizeof(MazebenchPoint) + 3; /* a route grows by doubling */
    Route route = {};
    if (!usage_require(bytes_per_point * (double)most_points(graph->maze, answer), "the path") ||
        !verify_path(graph, search->query, answer, 1, &route)) {
        free(route.headings);
        return false;
    }
    const bool is_network = maze_is_network(graph->maze);
    *count = is_network ? answer->path.count : route.steps + 1;
    free(search->points);
    search->points = ALLOCATE(MazebenchPoint, *count);
    Point at = route.start;
    for (size_t i = 0; i < *count; i++) {
        at = is_network ? (Point){answer->path.at[i] + graph->maze->network.first_id, 0}
             : i > 0    ? point_step(at, route.headings[i - 1])
                        : at;
        search->points[i] = (MazebenchPoint){at.x, at.y};
    }
    free(route.headings);
    return true;
}

MazebenchStatus mazebench_search_path(MazebenchSearch *search, const MazebenchPoint **points,
                                      size_t *count) {
    const Call call = call_begin();
    *count = 0;
    if (!search->has_path)
        error_set("the last run found no path");
    const bool is_listed = search->has_path && list_points(search, count);
    *points = is_listed ? search->points : nullptr;
    return call_end(call, is_listed);
}

void mazebench_search_free(MazebenchSearch *search) {
    if (!search)
        return;
    searcher_close(&search->searcher);
    free(search->points);
    free(search);
}
