#include "bench/catalogue.h"
#include "bench/plugins/search_check.h"
#include "kernels/search/searcher.h"
#include "kernels/verify/path.h"
#include "kernels/verify/reference.h"
#include "tests/support.h"

enum { QUERIES = 3 };

static bool is_among(const Kernel *kernel, const char *names) {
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
                  planar[] = " wall-follower slime-mould ", octile[] = " jump-points subgoals ",
                  floods[] = " wavefront cell-bfs cell-near-far ";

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

typedef struct {
    uint64_t settled, found;
} Totals;

/* Runs all the queries on one search, to test restarts too. */
static Totals check_search(const Kernel *kernel, SearchSetup setup, const Query *queries,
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
            cr_assert(setup.queue->form.key_bits == 32 && !graph_has_equal_costs(graph));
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

static void check_everything(const Maze *maze, const Query *queries, uint64_t seed) {
    uint64_t shortest[QUERIES];
    for (int i = 0; i < QUERIES; i++)
        shortest[i] = reference_length(maze, queries[i]);
    for (GraphLevel level = 0; level < LEVEL_COUNT && graph_level_applies(maze, level); level++) {
        Graph graph;
        REQUIRE(graph_build(&graph, maze, (GraphRequest){level, .threads = 1 + seed % 3}));
        for (const Kernel *const *kernel = all_kernels(); *kernel; kernel++) {
            SearchSetup setup = {.graph = &graph,
                                 .threads = 1 + (int)(seed % 5),
                                 .options = {.budget = 20000 + 300000 * (*kernel)->needs_plane,
                                             .depth = {seed % 2, 39},
                                             .pops_singly = seed % 4 == 1}};
            for (const QueueType *const *type = queue_types; (*kernel)->default_queue && *type;
                 type++) {
                setup.queue = *type;
                check_search(*kernel, setup, queries, shortest);
            }
            setup.queue = nullptr;
            setup.options.heuristic = seed / 2 % 6;
            setup.options.heuristic_weight = (double[]){1, 0.6, 1, 2.5, 1}[seed % 5];
            check_search(*kernel, setup, queries, shortest);
        }
        graph_free(&graph);
    }
}

Test(searches, agree_with_the_reference_on_bitmaps) {
    for (uint64_t seed = 0; seed < 70; seed++) {
        uint64_t random = random_mix(seed);
        Maze maze = {.grid = random_bitmap(&random),
                     .weights = {(uint32_t[]){1, 1, 1, 1, 9, MOST_WEIGHT, 1}[seed % 7], seed},
                     .diagonals = seed % 7 == 3};
        if (seed % 7 == 6 || seed % 14 == 3) {
            REQUIRE(grid_create(&maze.water, maze.grid.width, maze.grid.height));
            grid_fill_run(&maze.water, maze.grid.height / 2, 0, maze.grid.width * 2 / 3, true);
        }
        Query queries[QUERIES];
        for (int i = 0; i < QUERIES; i++) {
            queries[i].start = random_open_point(&maze.grid, &random);
            queries[i].goal =
                seed % 9 == 0 && i == 1 ? queries[i].start : random_open_point(&maze.grid, &random);
        }
        check_everything(&maze, queries, seed);
        maze_free(&maze);
    }
}

/* With one-way and parallel arcs, loops, and costs from 0 to four billion. */
Test(searches, agree_with_the_reference_on_networks) {
    for (uint64_t seed = 0; seed < 150; seed++) {
        uint64_t random = random_mix(seed);
        uint32_t nodes = 1 + random_below(&random, 200),
                 count = random_below(&random, 4 * (uint64_t)nodes), tails[800] = {};
        NetworkArc arcs[800] = {};
        Coordinate *places = seed % 2 ? ALLOCATE_ZEROED(Coordinate, nodes) : nullptr;
        for (uint32_t i = 0; places && i < nodes; i++)
            places[i] = (Coordinate){(int32_t)random_below(&random, 100) - 50,
                                     (int32_t)random_below(&random, 100)};
        for (uint32_t i = 0; i < count; i++) {
            tails[i] = random_below(&random, nodes);
            arcs[i] =
                (NetworkArc){random_below(&random, nodes),
                             random_below(&random, (uint64_t[]){3, 5000, UINT32_MAX}[seed % 3])};
            arcs[i].cost |= places ? 128 : 0;
        }
        Maze maze = {.network = {nodes, count, adjacency_from_arcs(nodes, count, tails, arcs),
                                 .coordinates = places},
                     .weights.most = 1};
        Query queries[QUERIES];
        for (int i = 0; i < QUERIES; i++)
            queries[i] =
                (Query){{random_below(&random, nodes), 0}, {random_below(&random, nodes), 0}};
        check_everything(&maze, queries, seed);
        maze_free(&maze);
    }
}

/* Large enough for the teams to start. */
Test(searches, parallel_searches_are_exact) {
    static const char *const names[] = {"bidirectional", "delta-stepping", "bidirectional-bfs"};
    for (uint64_t seed = 1; seed < 4; seed++) {
        Maze maze = {.grid = generated(
                         seed % 2 ? "kruskal:size=1401,braid=0.9" : "backtracker:size=1401", 2),
                     .weights = {seed < 2 ? 1 : 300, seed}};
        const Query queries[QUERIES] = {
            {{1, 0}, {1399, 1400}}, {{701, 701}, {1, 899}}, {{899, 1}, {3, 701}}};
        uint64_t shortest[QUERIES];
        for (int i = 0; i < QUERIES; i++)
            shortest[i] = reference_length(&maze, queries[i]);
        for (GraphLevel level = 0; level < LEVEL_COUNT; level++) {
            Graph graph;
            REQUIRE(graph_build(&graph, &maze, (GraphRequest){level, .threads = 2}));
            for (size_t i = 0; i < 2 * COUNT_OF(names); i++) {
                SearchSetup setup = {.graph = &graph, .threads = i % 2 ? 64 : 2};
                uint64_t timed =
                    check_search(kernel_named(names[i / 2]), setup, queries, shortest).settled;
                setup.observer = &(Observer){};
                cr_assert_eq(
                    timed,
                    check_search(kernel_named(names[i / 2]), setup, queries, shortest).settled);
            }
            graph_free(&graph);
        }
        maze_free(&maze);
    }
}

/* Short queries on a large graph, after which a search clears only what it touched. */
Test(searches, a_short_query_leaves_nothing_behind) {
    Maze maze = {.grid = generated("kruskal:size=301,braid=1", 1), .weights.most = 1};
    const Query queries[QUERIES] = {
        {{151, 151}, {155, 153}}, {{157, 149}, {149, 153}}, {{1, 0}, {299, 300}}};
    for (uint64_t seed = 0; seed < 2; seed++, maze.diagonals = true)
        check_everything(&maze, queries, 2 * seed);
    maze_free(&maze);
}

/* The goal is an opening in a corner, which touches no corridor. */
static Maze with_unreachable_goal(const char *spec) {
    Maze maze = {.grid = generated(spec, 2), .weights.most = 1};
    maze.ends = (Query){{1, 0}, {0, maze.grid.height - 1}};
    grid_fill_run(&maze.grid, maze.ends.goal.y, 0, 1, true);
    return maze;
}

Test(searches, every_pop_is_settled_or_stale) {
    Maze maze = with_unreachable_goal("kruskal:size=901,braid=1");
    Graph graph;
    REQUIRE(graph_build(&graph, &maze, (GraphRequest){LEVEL_JUNCTION, .threads = 1}));
    const Query queries[QUERIES] = {maze.ends, maze.ends, maze.ends};
    const uint64_t shortest[QUERIES] = {NO_PATH, NO_PATH, NO_PATH};
    for (int is_guided = 0; is_guided < 2; is_guided++) {
        Observer observer = {};
        uint64_t settled =
            check_search(kernel_named(is_guided ? "astar" : "dijkstra"),
                         (SearchSetup){.graph = &graph, .threads = 1, .observer = &observer},
                         queries, shortest)
                .settled;
        cr_assert_eq(observer.counts.pops, observer.counts.pushes);
        cr_assert_gt(observer.counts.stale_pops, 0);
        /* The roots never pass through the queue, nor do A*'s ties. */
        const uint64_t fresh = observer.counts.pops - observer.counts.stale_pops + QUERIES;
        cr_assert(is_guided ? fresh < settled && fresh > settled / 4 : fresh == settled);
    }
    graph_free(&graph);
    maze_free(&maze);
}

/* On a perfect maze with both ends on the outer wall, even the weakest has no excuse. */
Test(searches, all_solve_a_small_maze) {
    for (int seed = 1; seed <= 4; seed++) {
        char *spec = format_text("%s:size=21,seed=%d", generators[seed % 4]->name, seed);
        Maze maze = {.grid = generated(spec, 1), .weights.most = 1};
        const Query queries[QUERIES] = {{{1, 0}, {19, 20}}, {{19, 20}, {1, 0}}, {{1, 0}, {1, 0}}};
        const uint64_t length = reference_length(&maze, queries[0]),
                       shortest[QUERIES] = {length, length, 0};
        for (GraphLevel level = 0; level < LEVEL_COUNT; level++) {
            Graph graph;
            REQUIRE(graph_build(&graph, &maze, (GraphRequest){level, .threads = 1}));
            for (const Kernel *const *kernel = all_kernels(); *kernel; kernel++)
                cr_assert_eq(check_search(*kernel, (SearchSetup){.graph = &graph, .threads = 2},
                                          queries, shortest)
                                 .found,
                             is_among(*kernel, octile) ||
                                     (is_among(*kernel, floods) && level != LEVEL_GRID)
                                 ? 0
                                 : QUERIES,
                             "%s", (*kernel)->name);
            graph_free(&graph);
        }
        maze_free(&maze);
        free(spec);
    }
}

static size_t largest_batch;

static size_t pop_noting_batches(void *queue, uint64_t *key, uint64_t *items, size_t most) {
    const size_t count = queue_type_named("binary")->pop_ties(queue, key, items, most);
    largest_batch = greater_of(largest_batch, count);
    return count;
}

Test(searches, pop_one_entry_at_a_time_when_told) {
    Maze maze = {.grid = generated("kruskal:size=101,braid=0.2", 1), .weights.most = 1};
    Graph graph;
    REQUIRE(graph_build(&graph, &maze, (GraphRequest){.threads = 1}));
    const Query there = {{21, 33}, {79, 61}}, queries[QUERIES] = {there, there, there};
    const uint64_t length = reference_length(&maze, there),
                   shortest[QUERIES] = {length, length, length};
    QueueType watched = *queue_type_named("binary");
    watched.pop_ties = pop_noting_batches;
    for (const Kernel *const *kernel = all_kernels(); *kernel; kernel++)
        for (int singly = 0; (*kernel)->default_queue && singly < 2; singly++) {
            Observer observer = {};
            const SearchSetup setup = {.kernel = *kernel,
                                       .graph = &graph,
                                       .queue = &watched,
                                       .threads = 1,
                                       .options = {.pops_singly = singly},
                                       .observer = &observer};
            largest_batch = 0;
            check_search(*kernel, setup, queries, shortest);
            cr_assert_eq(largest_batch > 1,
                         !singly && is_among(*kernel, " dijkstra astar bidirectional landmarks "),
                         "%s", (*kernel)->name);
            cr_assert_eq(largest_batch > 1, kernel_takes_batches(&setup), "%s", (*kernel)->name);
        }
    graph_free(&graph);
    maze_free(&maze);
}

/* With a distance array, a lazy queue is pushed just where one with decrease-key would change. */
Test(searches, the_textbook_pushes_only_improvements) {
    Maze maze = with_unreachable_goal("kruskal:size=201,braid=1");
    maze.weights = (StepWeights){1000000, 1};
    Graph graph;
    REQUIRE(graph_build(&graph, &maze, (GraphRequest){LEVEL_JUNCTION, .threads = 1}));
    const Query queries[QUERIES] = {maze.ends, maze.ends, maze.ends};
    const uint64_t shortest[QUERIES] = {NO_PATH, NO_PATH, NO_PATH};
    for (int is_guided = 0; is_guided < 2; is_guided++) {
        Observer lazy = {}, indexed = {};
        const Kernel *kernel = kernel_named(is_guided ? "textbook-astar" : "textbook-dijkstra");
        SearchSetup setup = {
            .graph = &graph, .queue = queue_type_named("binary"), .observer = &lazy};
        const uint64_t settled = check_search(kernel, setup, queries, shortest).settled;
        setup.queue = queue_type_named("binary-decrease");
        setup.observer = &indexed;
        check_search(kernel, setup, queries, shortest);
        cr_assert(settled == QUERIES * (graph.node_count - 1) && indexed.counts.pushes == settled);
        cr_assert(indexed.counts.decreases > 0 &&
                  lazy.counts.stale_pops == indexed.counts.decreases);
        cr_assert_eq(lazy.counts.pushes, settled + indexed.counts.decreases);
    }
    graph_free(&graph);
    maze_free(&maze);
}

Test(searches, with_no_depth_no_node_is_expanded_twice) {
    Maze maze = with_unreachable_goal("kruskal:size=3001,braid=1");
    Graph graph;
    REQUIRE(graph_build(&graph, &maze, (GraphRequest){.threads = 1}));
    const Query queries[QUERIES] = {maze.ends, maze.ends, maze.ends};
    const uint64_t shortest[QUERIES] = {NO_PATH, NO_PATH, NO_PATH};
    cr_assert_eq(check_search(kernel_named("depth-limited"),
                              (SearchSetup){.graph = &graph, .threads = 1}, queries, shortest)
                     .settled,
                 QUERIES * (graph.node_count - 1));
    graph_free(&graph);
    maze_free(&maze);
}

Test(searches, astar_does_not_flood_an_open_room) {
    for (int diagonals = 0; diagonals < 2; diagonals++) {
        Maze maze = {.weights.most = 1, .diagonals = diagonals};
        REQUIRE(grid_create(&maze.grid, 2000, 2000));
        grid_invert(&maze.grid);
        const Query queries[QUERIES] = {{{0, 0}, {1999, 1000}}, {{5, 5}, {5, 5}}, {{5, 5}, {5, 5}}};
        const uint64_t shortest[QUERIES] = {
            diagonals ? 1000 * OCTILE_DIAGONAL_COST + 999 * OCTILE_STRAIGHT_COST : 2999};
        Graph graph;
        REQUIRE(graph_build(&graph, &maze, (GraphRequest){.threads = 2}));
        for (const QueueType *const *type = queue_types; form_is_wide((*type)->form); type++)
            cr_assert_lt(check_search(kernel_named("astar"),
                                      (SearchSetup){.graph = &graph, .queue = *type, .threads = 1},
                                      queries, shortest)
                             .settled,
                         400000);
        graph_free(&graph);
        maze_free(&maze);
    }
}

/* A ring with no node, a loop on one node, and two nodes that three corridors join. */
static Maze awkward_corridors(uint32_t weights) {
    static const char *const rows[] = {"...#.....#.......", ".#.#.###.#.##.##.",
                                       "...#.###.#.##.##.", "####.....#.##.#..",
                                       "######.###.##.#.#", "######.###......#"};
    Maze maze = {.weights = {weights, 5}};
    REQUIRE(grid_create(&maze.grid, strlen(rows[0]), COUNT_OF(rows)));
    for (uint32_t y = 0; y < maze.grid.height; y++)
        for (uint32_t x = 0; x < maze.grid.width; x++)
            grid_fill_run(&maze.grid, y, x, x + 1, rows[y][x] == '.');
    return maze;
}

static void check_all_pairs(const Kernel *kernel, const Graph *graph) {
    const Maze *maze = graph->maze;
    FOR_EACH_OPEN (start, &maze->grid)
        FOR_EACH_OPEN (goal, &maze->grid) {
            const Query queries[QUERIES] = {{start, goal}, {goal, start}, {start, goal}};
            const uint64_t length = reference_length(maze, queries[0]);
            if (grid_index(&maze->grid, start) <= grid_index(&maze->grid, goal))
                check_search(kernel,
                             (SearchSetup){.graph = graph, .threads = 1, .options.budget = 3000},
                             queries, (uint64_t[QUERIES]){length, length, length});
        }
}

Test(searches, join_every_pair_of_pixels_on_one_graph) {
    for (int i = 0; i < 4; i++) {
        Maze maze = awkward_corridors(i < 2 ? 1 : 50);
        Graph graph;
        REQUIRE(graph_build(&graph, &maze,
                            (GraphRequest){i % 2 ? LEVEL_CORNER : LEVEL_JUNCTION, .threads = 1}));
        for (const Kernel *const *kernel = all_kernels(); *kernel; kernel++)
            if (*kernel != &genetic_kernel)
                check_all_pairs(*kernel, &graph);
        graph_free(&graph);
        maze_free(&maze);
    }
}

/* A perfect maze has one simple path, so a search that doubled back past an end would show. */
Test(searches, none_doubles_back_past_an_end_in_mid_corridor) {
    Maze maze = {.grid = generated("backtracker:size=15", 1), .weights.most = 1};
    Graph graph;
    REQUIRE(graph_build(&graph, &maze, (GraphRequest){LEVEL_JUNCTION, .threads = 1}));
    for (const Kernel *const *kernel = all_kernels(); *kernel; kernel++) {
        if (is_among(*kernel, octile) || is_among(*kernel, floods))
            continue;
        Searcher searcher;
        REQUIRE(searcher_open(&searcher, (SearchSetup){*kernel, &graph, .threads = 1}));
        searcher_create(&searcher);
        for (uint64_t random = 1, i = 0; i < 60; i++) {
            const Point start = random_open_point(&maze.grid, &random);
            const Query query = {start, random_open_point(&maze.grid, &random)};
            searcher_query(&searcher, query);
            cr_assert_eq(searcher.answer.length, reference_length(&maze, query), "%s",
                         (*kernel)->name);
        }
        searcher_close(&searcher);
    }
    graph_free(&graph);
    maze_free(&maze);
}

Test(searches, pass_the_check_that_a_users_search_gets) {
    for (const Kernel *const *kernel = all_kernels(); *kernel; kernel++)
        cr_assert(search_conforms(*kernel, nullptr), "%s %s", (*kernel)->name, error_message());
}
