#include "bench/plugins/search_check.h"

#include "core/error.h"
#include "kernels/search/searcher.h"
#include "kernels/verify/path.h"
#include "kernels/verify/puzzles.h"
#include "kernels/verify/reference.h"

typedef struct {
    const Kernel *kernel;
    Container container;
    const Puzzle *puzzle;
    const Maze *maze;
} Examination;

static bool answers_right(Searcher *searcher, Query query) {
    searcher_query(searcher, query);
    const Answer *answer = searcher_answer(searcher);
    const Graph *graph = searcher->setup.graph;
    Route route;
    const bool is_right =
        verify_path(graph, query, answer, 1, &route) &&
        kernel_check_promise(&searcher->setup, answer, reference_length(graph->maze, query));
    free(route.headings);
    return is_right;
}

/* All the queries go to one search, to test what each leaves behind. */
static bool play(void *context) {
    const Examination *exam = context;
    Graph graph;
    if (!graph_build(&graph, exam->maze, (GraphRequest){exam->puzzle->level, .threads = 1}))
        return false;
    Searcher searcher = {.setup = {exam->kernel, &graph, .threads = 1, .options.budget = 100000}};
    bool has_passed = true;
    if (kernel_complete_setup(&searcher.setup) && searcher_convert(&searcher)) {
        has_passed = searcher_prepare(&searcher);
        if (has_passed)
            searcher_create(&searcher);
        for (size_t i = 0; has_passed && i < exam->puzzle->query_count; i++)
            has_passed = answers_right(&searcher, exam->puzzle->queries[i]);
    }
    searcher_close(&searcher);
    graph_free(&graph);
    return has_passed;
}

static bool passes(void *context, const Puzzle *puzzle, const Maze *maze) {
    Examination *exam = context;
    exam->puzzle = puzzle;
    exam->maze = maze;
    const Graph outline = graph_outline(maze, puzzle->level);
    if (!kernel_complete_setup(&(SearchSetup){exam->kernel, .graph = &outline}))
        return true;
    return exam->container ? exam->container(play, exam) : play(exam);
}

bool search_conforms(const Kernel *kernel, Container container) {
    return puzzles_all_pass(passes, &(Examination){kernel, .container = container});
}
