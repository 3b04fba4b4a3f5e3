/* A caller may be in an OpenMP region of its own, whose threads each do something else. */
#include <omp.h>

#include "bench/catalogue.h"
#include "kernels/search/searcher.h"
#include "kernels/verify/reference.h"
#include "tests/support.h"

enum { CALLERS = 3 };

static Maze maze_for(const Generator *generator, int caller, int threads) {
    char spec[96];
    snprintf(spec, sizeof spec, "%s:size=%d,braid=0.3,seed=%d", generator->name, 301 + 100 * caller,
             caller);
    const Grid grid = generated(spec, threads);
    return (Maze){.grid = grid, .ends = {{1, 1}, {grid.width - 2, grid.height - 2}}};
}

static uint64_t length_by(const char *name, const Maze *maze, int threads) {
    Graph graph;
    REQUIRE(graph_build(&graph, maze, (GraphRequest){LEVEL_CORNER, .threads = threads}));
    Searcher searcher;
    REQUIRE(
        searcher_open(&searcher, (SearchSetup){kernel_named(name), &graph, .threads = threads}));
    searcher_create(&searcher);
    searcher_query(&searcher, maze->ends);
    const uint64_t length = searcher.answer.length;
    searcher_close(&searcher);
    graph_free(&graph);
    return length;
}

Test(nested, each_caller_gets_its_own_maze_and_answer, .timeout = 120) {
    for (const Generator *const *generator = generators; *generator; generator++)
        for (int threads = 1; threads <= 2; threads++) {
            Maze alone[CALLERS];
            for (int caller = 0; caller < CALLERS; caller++)
                alone[caller] = maze_for(*generator, caller, 1);
            int right = 0;
#pragma omp parallel num_threads(CALLERS) reduction(+ : right)
            {
                const int caller = omp_get_thread_num();
                Maze maze = maze_for(*generator, caller, threads);
                const uint64_t shortest = reference_length(&alone[caller], maze.ends);
                right += maze_checksum(&maze) == maze_checksum(&alone[caller]) &&
                         length_by("bidirectional", &maze, threads) == shortest &&
                         length_by("delta-stepping", &maze, threads) == shortest;
                maze_free(&maze);
            }
            cr_assert_eq(right, CALLERS, "%s on %d threads", (*generator)->name, threads);
            for (int caller = 0; caller < CALLERS; caller++)
                maze_free(&alone[caller]);
        }
}
