/* The searches on the bitmap with four moves, where they are large enough to take two threads. */
#include "kernels/search/built_in.h"
#include "kernels/search/searcher.h"
#include "kernels/verify/path.h"
#include "kernels/verify/reference.h"
#include "tests/support.h"

/* Noise of any density, with posts at any of the four parities or at none. Cells may be wall. */
static Grid noise(uint64_t *random, uint32_t most_side, unsigned posts) {
    Grid grid;
    REQUIRE(grid_create(&grid, 2 + random_below(random, most_side),
                        2 + random_below(random, most_side)));
    const uint64_t density = 60 + random_below(random, 41);
    for (uint32_t y = 0; y < grid.height; y++)
        for (uint32_t x = 0; x < grid.width; x++)
            grid_fill_run(&grid, y, x, x + 1,
                          x % 2 + 2 * (y % 2) != posts && random_below(random, 100) < density);
    grid_fill_run(&grid, 0, !posts, !posts + 1, true);
    return grid;
}

static void count_settled(void *count, SearchEvent event) {
    *(uint64_t *)count += event.kind == EVENT_SETTLE;
}

static void check_queries(const Kernel *kernel, const Maze *maze, uint64_t *random) {
    Graph graph;
    REQUIRE(graph_build(&graph, maze, (GraphRequest){LEVEL_GRID, .threads = 1}));
    Searcher pair;
    REQUIRE(searcher_open(&pair, (SearchSetup){kernel, &graph, .threads = 2}));
    searcher_create(&pair);
    uint64_t events;
    Searcher lone =
        searcher_beside(&pair, &(Observer){.on_event = count_settled, .context = &events});
    for (int i = 0; i < 8; i++) {
        const Query query = {random_open_point(&maze->grid, random),
                             random_open_point(&maze->grid, random)};
        events = 0;
        searcher_query(&pair, query);
        searcher_query(&lone, query);
        const Answer *answer = &pair.answer;
        cr_assert_eq(answer->outcome == OUTCOME_FOUND ? answer->length : NO_PATH,
                     reference_length(maze, query), "%s", kernel->name);
        Route route;
        REQUIRE(verify_path(&graph, query, answer, 1, &route));
        free(route.headings);
        cr_assert(answer->settled == events && answer->path.count == lone.answer.path.count);
        cr_assert(answer->path.count == 0 ||
                  memcmp(answer->path.at, lone.answer.path.at,
                         answer->path.count * sizeof *answer->path.at) == 0);
    }
    searcher_close(&lone);
    searcher_close(&pair);
    graph_free(&graph);
}

Test(floods, are_exact_and_take_the_same_steps_on_one_thread_or_two) {
    for (uint64_t seed = 0; seed < 330; seed++) {
        uint64_t random = random_mix(seed);
        const unsigned posts = seed % 5;
        Maze maze = {.grid = noise(&random, seed < 300 ? 2 + seed / 2 : 1200, posts),
                     .weights.most = 1};
        check_queries(&wavefront_kernel, &maze, &random);
        check_queries(&cell_bfs_kernel, &maze, &random);
        maze.weights = (StepWeights){(uint32_t[]){1, 2, 1000, MOST_WEIGHT}[seed % 4], seed};
        check_queries(&cell_near_far_kernel, &maze, &random);
        maze_free(&maze);
    }
}

Test(floods, are_exact_where_costs_outgrow_their_labels) {
    for (uint64_t seed = 0; seed < 12; seed++) {
        uint64_t random = random_mix(seed);
        char *spec = format_text("backtracker:size=%s,braid=%s,seed=%d",
                                 seed % 3 ? "301" : "9001x9", seed % 2 ? "0.02" : "0", (int)seed);
        Maze maze = {.grid = generated(spec, 1), .weights = {MOST_WEIGHT, seed}};
        const Query across = {{1, 1}, {maze.grid.width - 2, maze.grid.height - 2}};
        cr_assert_gt(reference_length(&maze, across), 1 << 29);
        check_queries(&cell_near_far_kernel, &maze, &random);
        maze_free(&maze);
        free(spec);
    }
}

/* An open strip has many paths of nearly one cost, so the first that is found may not be the best.
 */
Test(floods, look_past_the_first_meeting) {
    for (uint64_t seed = 0; seed < 300; seed++) {
        uint64_t random = random_mix(seed);
        Maze maze = {.weights = {1000, seed}};
        REQUIRE(grid_create(&maze.grid, 300, 4));
        grid_invert(&maze.grid);
        check_queries(&cell_near_far_kernel, &maze, &random);
        maze_free(&maze);
    }
}
