#include "api/solver.h"

#include <math.h>

#include "core/parallel.h"
#include "core/random.h"
#include "core/usage.h"
#include "kernels/search/bitmap/cells.h"
#include "kernels/search/built_in.h"

enum { WORTH_TWO_SIDES = 3000000 };  /* nodes */
enum { WORTH_CELLS = 1 << 20 };      /* pixels */
enum { FEWEST_TO_PREPARE_FOR = 30 }; /* queries, as on a tree */
enum { WORTH_SUBGOALS = 2000 };      /* queries */

GraphLevel level_or_smallest(LevelChoice choice, const Maze *maze) {
    return choice.is_given ? choice.level : graph_smallest_level(maze);
}

static bool leaves_search_open(const SolverRequest *request) {
    return !request->kernel && !request->queue && !request->options.heuristic &&
           !(request->options.heuristic_weight > 0);
}

/* Whether a search on the bitmap with four moves may be chosen. */
static bool floods(const SolverRequest *request, const Maze *maze) {
    return leaves_search_open(request) && !request->is_watched && maze_is_two_way(maze) &&
           !maze->diagonals;
}

/* To search a thin-walled maze's cells once is quicker than to build its graph, and takes far less
 * memory. With weights that holds for rooms too, unless more than two threads can share them. */
static bool searches_cells(const SolverRequest *request, const Maze *maze) {
    const bool is_weighted = maze->weights.most > 1;
    CellLayout layout;
    return floods(request, maze) && request->queries <= 1 && !request->is_kept &&
           grid_area(&maze->grid) >= WORTH_CELLS && cell_layout_find(&maze->grid, &layout) &&
           (layout.pitch == 2 || (is_weighted && request->threads <= 2)) &&
           (!is_weighted || usage_has_room((double)cell_count(layout) * WEIGHTED_CELL_BYTES));
}

/* Compressing pays when it leaves few nodes, which it does not in open rooms or thick corridors. */
static GraphLevel quickest_level(const SolverRequest *request, const Maze *maze) {
    const Kernel *kernel = request->kernel;
    const GraphLevel level = level_or_smallest(request->level, maze);
    if (request->level.is_given || level == LEVEL_GRID)
        return level;
    const bool wants_pixels = kernel && (kernel->optimal == PROMISE_ON_EQUAL_COSTS ||
                                         kernel->takes_depth || kernel->needs_bitmap);
    return wants_pixels || searches_cells(request, maze) || junction_share(&maze->grid) > 0.5
               ? LEVEL_GRID
               : level;
}

/* Where no diagonal step is legal, four moves give the same answer, and the maze compresses. */
static bool has_idle_diagonals(const SolverRequest *request, const Maze *maze) {
    return maze->diagonals && !request->level.is_given && !request->kernel &&
           !request->options.heuristic && !grid_has_open_square(&maze->grid);
}

/* Jump points beat A* on every kind of map that was tried, and need no list of moves. */
static bool jumps(const SolverRequest *request, const Maze *maze) {
    return leaves_search_open(request) && !request->is_watched && maze->diagonals &&
           maze_is_two_way(maze) && maze->weights.most <= 1;
}

bool solver_build(Solver *solver, const Maze *maze, SolverRequest request) {
    if (request.threads == 0)
        request.threads = threads_worth_using(parallel_default_threads(),
                                              grid_area(&maze->grid) + maze->network.arc_count);
    *solver = (Solver){.request = request, .maze = *maze};
    solver->maze.diagonals &= !has_idle_diagonals(&request, maze);
    GraphRequest wanted = {quickest_level(&request, &solver->maze), request.threads,
                           .forward_only = request.kernel ? !request.kernel->searches_backward &&
                                                                !request.kernel->prepares_backward
                                                          : request.queries < FEWEST_TO_PREPARE_FOR,
                           .bitmap_only = jumps(&request, &solver->maze)};
    if (graph_build(&solver->graph, &solver->maze, wanted))
        return true;
    /* The grid takes the least memory, and has no limit on the cost of a corridor. */
    const bool may_retreat = !request.level.is_given && wanted.level != LEVEL_GRID;
    wanted.level = LEVEL_GRID;
    return may_retreat && graph_build(&solver->graph, &solver->maze, wanted);
}

static bool is_large_and_unwatched(const SolverRequest *request, const Graph *graph) {
    return request->queries <= 1 && graph->node_count > WORTH_TWO_SIDES && !request->is_watched &&
           !request->queue;
}

static const Kernel *quickest_kernel(const SolverRequest *request, SearchSetup setup) {
    const Graph *graph = setup.graph;
    if (jumps(request, graph->maze))
        return &jump_points_kernel;
    if (graph->level == LEVEL_GRID && searches_cells(request, graph->maze))
        return graph->weights.most > 1 ? &cell_near_far_kernel : &cell_bfs_kernel;
    if (graph_has_equal_costs(graph) && floods(request, graph->maze))
        return &wavefront_kernel;
    if (request->options.heuristic || request->options.heuristic_weight > 0)
        return &astar_kernel;
    /* Where few costs tie, only a band of them makes a batch. */
    setup.kernel = &delta_stepping_kernel;
    if (graph->weights.most > 1 && is_large_and_unwatched(request, graph) &&
        usage_has_room(kernel_state_bytes(&setup)))
        return setup.kernel;
    const bool counts_arcs = graph_has_equal_costs(graph) && !request->queue;
    setup.kernel = counts_arcs ? &bidirectional_bfs_kernel : &bidirectional_kernel;
    /* A network would first need its reversed arcs. */
    if (setup.threads > 1 && is_large_and_unwatched(request, graph) &&
        graph->view != VIEW_NETWORK && usage_has_room(kernel_state_bytes(&setup)))
        return setup.kernel;
    return graph->maze->diagonals ? &astar_kernel : counts_arcs ? &bfs_kernel : &dijkstra_kernel;
}

/* Edges beyond a tree's, for each node, from a sample. */
static double loops_per_node(const Graph *graph) {
    enum { SAMPLES = 4096 };
    if (graph->view == VIEW_NETWORK)
        return 0.5 * graph->maze->network.arc_count / (double)graph->node_count - 1;
    double nodes = 0, arcs = 0;
    for (uint64_t i = 0; graph->id_count > 0 && i < SAMPLES; i++) {
        const NodeId node = random_at(0, i) % graph->id_count;
        if (!graph_has_node(graph, node))
            continue;
        nodes++;
        arcs += __builtin_popcount(view_exits(graph->view, graph, FORWARD, node));
    }
    return 0.5 * arcs / fmax(nodes, 1) - 1;
}

/* NULL if no index would pay. Fitted to mazes, roads and game maps: loops make contracting dearer,
 * and costs that seldom tie make a plain search dearer. A network with more loops than roads have
 * may not contract at all. */
static const Kernel *kernel_worth_preparing(const SolverRequest *request, const Graph *graph) {
    if (!leaves_search_open(request) || request->queries < FEWEST_TO_PREPARE_FOR)
        return nullptr;
    if (jumps(request, graph->maze))
        return request->queries >= WORTH_SUBGOALS ? &subgoals_kernel : nullptr;
    const double loops = fmax(0, loops_per_node(graph));
    const bool is_network = graph->view == VIEW_NETWORK,
               seldom_ties = is_network || graph->weights.most > 1;
    return (!is_network || loops < 0.45) &&
                   (double)request->queries >=
                       FEWEST_TO_PREPARE_FOR + (seldom_ties ? 100 : 600) * loops
               ? &hierarchy_kernel
               : nullptr;
}

bool solver_open(Solver *solver) {
    const SolverRequest *request = &solver->request;
    SearchSetup setup = {.graph = &solver->graph,
                         .queue = request->queue,
                         .threads = request->threads,
                         .options = request->options};
    if ((setup.kernel = kernel_worth_preparing(request, &solver->graph))) {
        if (searcher_open(&solver->searcher, setup))
            return true;
        searcher_close(&solver->searcher); /* it does not fit, and a plain search may */
    }
    setup.kernel = request->kernel ? request->kernel : quickest_kernel(request, setup);
    return searcher_open(&solver->searcher, setup) && kernel_check_memory(&solver->searcher.setup);
}

void solver_free(Solver *solver) {
    searcher_close(&solver->searcher);
    graph_free(&solver->graph);
}
