#include "tests/kernels/promises.h"

#include "kernels/verify/path.h"

bool is_among(const Kernel *kernel, const char *names) {
    char *padded = format_text(" %s ", kernel->name);
    const bool is_found = strstr(names, padded);
    free(padded);
    return is_found;
}

/* What the manual says of each kernel. It is restated here, since a kernel that claimed less than
 * it should would otherwise be excused by its own claim. */
static const char exact[] = " dijkstra delta-stepping jump-points landmarks hierarchy subgoals "
                            "textbook-dijkstra wavefront cell-bfs cell-near-far ",
                  guided[] = " astar bidirectional ida-star textbook-astar ",
                  fewest_arcs[] = " bfs bidirectional-bfs iterative-deepening ",
                  budgeted[] = " depth-limited iterative-deepening ida-star genetic slime-mould ",
                  planar[] = " wall-follower slime-mould ";
const char octile[] = " jump-points subgoals ", floods[] = " wavefront cell-bfs cell-near-far ";

static bool may_overestimate(const SearchSetup *setup) {
    const Maze *maze = setup->graph->maze;
    const HeuristicKind kind = setup->options.heuristic;
    if (kind == HEURISTIC_ZERO)
        return false;
    return setup->options.heuristic_weight > 1 || kind == HEURISTIC_LINE_PROBE ||
           (kind == HEURISTIC_MANHATTAN && (maze->diagonals || maze_is_network(maze))) ||
           (kind == HEURISTIC_OCTILE && maze_is_network(maze));
}

static bool must_be_shortest(const Kernel *kernel, const SearchSetup *setup) {
    const Maze *maze = setup->graph->maze;
    const bool arcs_are_steps = setup->graph->level == LEVEL_GRID && !maze_is_network(maze) &&
                                !maze->diagonals && maze->weights.most == 1;
    return kernel->peer_of || is_among(kernel, exact) ||
           (is_among(kernel, guided) && !may_overestimate(setup)) ||
           (is_among(kernel, fewest_arcs) && arcs_are_steps);
}

static bool must_refuse(const Kernel *kernel, const SearchSetup *setup) {
    const Maze *maze = setup->graph->maze;
    const bool is_monotone = setup->queue && setup->queue->is_monotone;
    const bool is_narrow = kernel->default_queue && setup->queue &&
                           strchr(setup->queue->name, '-') &&
                           strstr("-32 -double -keys ", strrchr(setup->queue->name, '-'));
    if (is_narrow && (!is_among(kernel, " textbook-dijkstra textbook-astar ") ||
                      strstr(setup->queue->name, "-keys")))
        return true;
    return (is_among(kernel, planar) && (maze_is_network(maze) || maze->water.words)) ||
           (is_among(kernel, octile) &&
            (!maze->diagonals || maze->water.words || maze->weights.most > 1)) ||
           (is_among(kernel, floods) &&
            (maze_is_network(maze) || setup->graph->level != LEVEL_GRID || maze->diagonals ||
             maze->water.words ||
             (maze->weights.most > 1 && !is_among(kernel, " cell-near-far ")))) ||
           (is_among(kernel, " greedy ") && is_monotone) ||
           (is_among(kernel, guided) && may_overestimate(setup) &&
            (is_monotone || is_among(kernel, " bidirectional ")));
}

static void check_outcome(const Kernel *kernel, const SearchSetup *setup, const Answer *answer,
                          uint64_t shortest) {
    if (answer->outcome == OUTCOME_FOUND)
        cr_assert(must_be_shortest(kernel, setup) ? answer->length == shortest
                                                  : answer->length >= shortest,
                  "%s is not the shortest", kernel->name);
    else if (answer->outcome == OUTCOME_NO_PATH)
        cr_assert_eq(shortest, NO_PATH, "%s missed a path", kernel->name);
    else
        cr_assert(is_among(kernel, budgeted) || is_among(kernel, planar), "%s gave up",
                  kernel->name);
}

Totals check_search(const Kernel *kernel, SearchSetup setup, const Query *queries,
                    const uint64_t *shortest) {
    const Graph *graph = setup.graph;
    const bool is_refused = must_refuse(kernel, &setup);
    Totals totals = {};
    setup.kernel = kernel;
    cr_assert_eq(!kernel_complete_setup(&setup), is_refused, "%s: %s", kernel->name,
                 error_message());
    if (is_refused)
        return totals;
    cr_assert_eq(kernel_is_optimal(&setup), must_be_shortest(kernel, &setup), "%s", kernel->name);
    Searcher searcher;
    if (!searcher_open(&searcher, setup)) {
        cr_assert(is_among(kernel, " lemon-radix lemon-bucket ") && !graph_has_equal_costs(graph),
                  "%s: %s", kernel->name, error_message());
        searcher_close(&searcher);
        return totals;
    }
    searcher_create(&searcher);
    for (int i = 0; i < QUERIES; i++) {
        Route route;
        searcher_query(&searcher, queries[i]);
        const Answer answer = *searcher_answer(&searcher);
        if (answer.outcome == OUTCOME_KEY_TOO_LARGE) {
            cr_assert(setup.queue && setup.queue->form.key_bits == 32 &&
                      !graph_has_equal_costs(graph));
            continue;
        }
        bool is_right = verify_path(graph, queries[i], &answer, 1, &route) &&
                        kernel_check_promise(&setup, &answer, shortest[i]);
        cr_assert(is_right, "%s on %s, view %d, heuristic %d: %s", kernel->name,
                  setup.queue ? setup.queue->name : "none", graph->view, setup.options.heuristic,
                  error_message());
        check_outcome(kernel, &setup, &answer, shortest[i]);
        totals.settled += answer.settled;
        totals.found += answer.outcome == OUTCOME_FOUND;
        free(route.headings);
    }
    searcher_close(&searcher);
    return totals;
}
