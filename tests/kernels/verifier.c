#include "bench/catalogue.h"
#include "kernels/search/kernels.h"
#include "kernels/verify/path.h"
#include "kernels/verify/reference.h"
#include "tests/support.h"

// clang-format off
#define FOUND(length, ...) \
    ((Answer){OUTCOME_FOUND, length, 0, \
              {(uint64_t[]){__VA_ARGS__}, sizeof((uint64_t[]){__VA_ARGS__}) / sizeof(uint64_t), 0}})
// clang-format on

/* A `complaint` of NULL means that the path is right. */
static void expect_walk(const Graph *graph, Query query, Answer answer, const char *complaint) {
    Route route;
    const bool is_accepted = verify_path(graph, query, &answer, 1, &route);
    free(route.headings);
    cr_assert(complaint ? !is_accepted && strstr(error_message(), complaint) : is_accepted,
              "expected '%s', but: %s", complaint ? complaint : "",
              is_accepted ? "accepted" : error_message());
}

Test(verifier, walks_paths_over_the_bitmap) {
    Maze maze = {.weights.most = 1};
    REQUIRE(grid_create(&maze.grid, 3, 2));
    grid_invert(&maze.grid);
    Graph graph;
    REQUIRE(graph_build(&graph, &maze, (GraphRequest){.threads = 1}));
    const Query query = {{0, 0}, {2, 0}};
    const uint64_t top = graph_node_at(&graph, query.start),
                   low = graph_node_at(&graph, (Point){0, 1});
    expect_walk(&graph, query, FOUND(2, top, top + 1, top + 2), nullptr);
    expect_walk(&graph, query, FOUND(1, top, top + 1, top + 2), "the search says 1");
    expect_walk(&graph, query, FOUND(2, top, top + 2), nullptr);
    expect_walk(&graph, query, FOUND(4, top, low, top + 2), "no arc joins");
    expect_walk(&graph, query, FOUND(2, top, low + 1, top + 2), "illegal step");
    expect_walk(&graph, query, FOUND(2, top, top + 1, low + 1), "from the start to the goal");
    expect_walk(&graph, query, FOUND(2, low + 1, top + 1, top + 2), "from the start to the goal");
    expect_walk(&graph, query, FOUND(2, top, top + 3, top + 2), "not a node");
    expect_walk(&graph, query, FOUND(2, top, graph.id_count, top + 2), "not a node");
    expect_walk(&graph, query, (Answer){.outcome = OUTCOME_FOUND}, "empty");

    /* A graph that is wrong must not vouch for a path: this one has steps into water. */
    REQUIRE(grid_create(&maze.water, 3, 2));
    grid_fill_run(&maze.water, 0, 1, 2, true);
    expect_walk(&graph, query, FOUND(2, top, top + 1, top + 2), "illegal step");
    maze_free(&maze);
}

Test(verifier, walks_the_corridors_of_ends_that_are_not_nodes) {
    Maze maze = {.weights.most = 1}; /* a T, whose stem is 3 steps long and whose arms are 4 */
    REQUIRE(grid_create(&maze.grid, 9, 4));
    for (uint32_t y = 0; y < 4; y++)
        grid_fill_run(&maze.grid, y, y ? 4 : 0, y ? 5 : 9, true);
    Graph graph;
    REQUIRE(graph_build(&graph, &maze, (GraphRequest){LEVEL_JUNCTION, .threads = 1}));
    const NodeId left = graph_node_at(&graph, (Point){0, 0}),
                 fork = graph_node_at(&graph, (Point){4, 0}),
                 foot = graph_node_at(&graph, (Point){4, 3});
    const Query across = {{1, 0}, {6, 0}}, along = {{1, 0}, {3, 0}};
    expect_walk(&graph, across, FOUND(5, fork), nullptr);
    expect_walk(&graph, across, FOUND(7, left, fork), nullptr);
    expect_walk(&graph, across, FOUND(0, fork), "the search says 0");
    expect_walk(&graph, across, FOUND(5, foot, fork), "from the start to the goal");
    expect_walk(&graph, across, (Answer){OUTCOME_FOUND, .length = 5}, "empty");
    expect_walk(&graph, along, (Answer){OUTCOME_FOUND, .length = 2}, nullptr);
    expect_walk(&graph, along, (Answer){OUTCOME_FOUND, .length = 1}, "the search says 1");
    graph_free(&graph);
    maze_free(&maze);
}

Test(verifier, walks_paths_over_a_network) {
    Maze maze = {.network = {3, 3,
                             adjacency_from_arcs(3, 3, (uint32_t[]){0, 0, 1},
                                                 (NetworkArc[]){{1, 9}, {1, 5}, {2, 7}}),
                             .coordinates = nullptr},
                 .weights.most = 1};
    Graph graph;
    REQUIRE(graph_build(&graph, &maze, (GraphRequest){.threads = 1}));
    expect_walk(&graph, (Query){{0, 0}, {2, 0}}, FOUND(12, 0, 1, 2), nullptr);
    expect_walk(&graph, (Query){{0, 0}, {2, 0}}, FOUND(11, 0, 1, 2), "the search says 11");
    expect_walk(&graph, (Query){{2, 0}, {0, 0}}, FOUND(12, 2, 1, 0), "no arc joins");
    cr_assert_eq(reference_length(&maze, (Query){{0, 0}, {2, 0}}), 12);
    cr_assert_eq(reference_length(&maze, (Query){{2, 0}, {0, 0}}), NO_PATH);
    cr_assert_eq(reference_farthest(&maze, (Point){0, 0}).x, 2);
    graph_free(&graph);
    maze_free(&maze);
}

Test(verifier, shows_each_diagonal_as_the_root_of_two) {
    const Route route = {.headings = (uint8_t[]){0, 1, 2, 3, 4, 5, 6, 7}, .steps = 8};
    cr_assert_float_eq(shown_length(&(Maze){.diagonals = true}, &(Answer){}, &route), 9.65685425,
                       1e-8);
}

Test(verifier, holds_each_kernel_to_its_promise) {
    static const struct {
        const char *kernel;
        uint64_t length, shortest, settled, depth;
        Outcome outcome;
        bool holds;
    } cases[] = {
        {"dijkstra", 5, 5, 0, 0, OUTCOME_FOUND, true},
        {"dijkstra", 6, 5, 0, 0, OUTCOME_FOUND, false},
        {"dijkstra", 4, 5, 0, 0, OUTCOME_FOUND, false},
        {"dfs", 6, 5, 0, 0, OUTCOME_FOUND, true},
        {"dfs", 4, 5, 0, 0, OUTCOME_FOUND, false},
        {"dfs", 4, NO_PATH, 0, 0, OUTCOME_FOUND, false},
        {"genetic", 0, NO_PATH, 0, 0, OUTCOME_NO_PATH, true},
        {"genetic", 0, 5, 0, 0, OUTCOME_NO_PATH, false},
        {"depth-limited", 0, 5, 0, 3, OUTCOME_CUT_OFF, true},
        {"depth-limited", 0, 5, 0, 0, OUTCOME_CUT_OFF, false},
        {"ida-star", 0, 5, 100, 0, OUTCOME_GAVE_UP, true},
        {"ida-star", 0, 5, 99, 0, OUTCOME_GAVE_UP, false},
        {"dijkstra", 0, 5, 100, 0, OUTCOME_GAVE_UP, false},
        {"genetic", 0, 5, 0, 0, OUTCOME_GAVE_UP, true},
    };
    const Graph graph = graph_outline(&(Maze){.weights.most = 1}, LEVEL_GRID);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const SearchSetup setup = {
            kernel_named(cases[i].kernel), &graph,
            .options = {.budget = 100, .depth = {cases[i].depth > 0, cases[i].depth}}};
        const Answer answer = {cases[i].outcome, cases[i].length, .settled = cases[i].settled};
        cr_assert_eq(kernel_check_promise(&setup, &answer, cases[i].shortest), cases[i].holds,
                     "case %zu", i);
    }
}
