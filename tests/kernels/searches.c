/* That every search answers right. */
#include "bench/catalogue.h"
#include "bench/plugins/search_check.h"
#include "kernels/verify/reference.h"
#include "tests/kernels/promises.h"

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
