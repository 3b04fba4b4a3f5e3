/* That the searches do no more work than they should, and count it truly. */
#include "bench/catalogue.h"
#include "kernels/verify/reference.h"
#include "tests/kernels/promises.h"

/* The goal is an opening in a corner, which touches no corridor. */
static Maze with_unreachable_goal(const char *spec) {
    Maze maze = {.grid = generated(spec, 2), .weights.most = 1};
    maze.ends = (Query){{1, 0}, {0, maze.grid.height - 1}};
    grid_fill_run(&maze.grid, maze.ends.goal.y, 0, 1, true);
    return maze;
}

Test(search_work, every_pop_is_settled_or_stale) {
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

static size_t largest_batch;

static size_t pop_noting_batches(void *queue, uint64_t *key, uint64_t *items, size_t most) {
    const size_t count = queue_type_named("binary")->pop_ties(queue, key, items, most);
    largest_batch = greater_of(largest_batch, count);
    return count;
}

Test(search_work, pop_one_entry_at_a_time_when_told) {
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
Test(search_work, the_textbook_pushes_only_improvements) {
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

Test(search_work, with_no_depth_no_node_is_expanded_twice) {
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

Test(search_work, astar_does_not_flood_an_open_room) {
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

/* Few offers wait in a thick corridor, and yet it is full of loops. */
Test(search_work, near_far_does_not_settle_a_thick_corridor_over_and_over) {
    Maze maze = {.weights = {1000, 1}};
    REQUIRE(grid_create(&maze.grid, 3000, 20));
    grid_invert(&maze.grid);
    Graph graph;
    REQUIRE(graph_build(&graph, &maze, (GraphRequest){LEVEL_GRID, .threads = 1}));
    const Query along = {{0, 0}, {2999, 19}}, queries[QUERIES] = {along, along, along};
    const uint64_t length = reference_length(&maze, along),
                   shortest[QUERIES] = {length, length, length};
    cr_assert_lt(check_search(kernel_named("cell-near-far"),
                              (SearchSetup){.graph = &graph, .threads = 1}, queries, shortest)
                     .settled,
                 2 * grid_area(&maze.grid) * QUERIES);
    graph_free(&graph);
    maze_free(&maze);
}
