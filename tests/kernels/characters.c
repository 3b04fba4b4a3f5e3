/* Each search does what its name says, where another would give a valid path too. */
#include "bench/catalogue.h"
#include "kernels/search/searcher.h"
#include "tests/support.h"

typedef struct {
    Outcome outcome;
    uint64_t length, settled;
} Result;

/* Summed over a few braided mazes, from top to bottom. The outcome is the last one's. */
static Result play(const char *name, GraphLevel level, SearchOptions options, int mazes) {
    Result result = {};
    for (int seed = 1; seed <= mazes; seed++) {
        char *spec = format_text("kruskal:size=31,braid=0.6,seed=%d", seed);
        Maze maze = {.grid = generated(spec, 1), .weights.most = 1, .ends = {{1, 0}, {15, 29}}};
        Graph graph;
        REQUIRE(graph_build(&graph, &maze, (GraphRequest){level, .threads = 1}));
        Searcher searcher;
        REQUIRE(searcher_open(&searcher, (SearchSetup){kernel_named(name), &graph, .threads = 1,
                                                       .options = options}));
        searcher_create(&searcher);
        searcher_query(&searcher, maze.ends);
        const Answer answer = searcher.answer;
        result = (Result){answer.outcome, result.length + answer.length,
                          result.settled + answer.settled};
        searcher_close(&searcher);
        graph_free(&graph);
        maze_free(&maze);
        free(spec);
    }
    return result;
}

static Result on_junctions(const char *name, SearchOptions options) {
    return play(name, LEVEL_JUNCTION, options, 12);
}

static const SearchOptions plain = {};

Test(characters, a_heuristic_spares_nodes_and_the_chosen_one_is_used) {
    static const char *const names[] = {"astar", "textbook-astar", "bidirectional", "ida-star"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const Result guided = on_junctions(names[i], plain),
                     blind = on_junctions(names[i], (SearchOptions){.heuristic = HEURISTIC_ZERO});
        cr_assert(guided.length == blind.length && 5 * guided.settled < 4 * blind.settled, "%s",
                  names[i]);
    }
}

Test(characters, greedy_and_depth_first_trade_length_for_haste) {
    const Result best = on_junctions("astar", plain), greedy = on_junctions("greedy", plain);
    cr_assert(greedy.length > best.length && greedy.settled < best.settled);
    cr_assert_gt(play("dfs", LEVEL_GRID, plain, 12).length, best.length);
}

Test(characters, a_depth_limit_is_exact) {
    const uint64_t arcs = play("bfs", LEVEL_GRID, plain, 1).length;
    static const char *const names[] = {"depth-limited", "iterative-deepening"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        cr_assert_eq(play(names[i], LEVEL_GRID, (SearchOptions){.depth = {true, arcs}}, 1).length,
                     arcs);
        cr_assert_eq(
            play(names[i], LEVEL_GRID, (SearchOptions){.depth = {true, arcs - 1}}, 1).outcome,
            OUTCOME_CUT_OFF);
    }
}

Test(characters, generations_improve_on_the_first) {
    const uint64_t shortest = on_junctions("dijkstra", plain).length;
    cr_assert_eq(on_junctions("slime-mould", plain).length, shortest);
    cr_assert_leq(on_junctions("genetic", plain).length, shortest + shortest / 50);
}
