/* `solve --queries` and `--scen`: a CSV row for each query. */
#include <inttypes.h>

#include "api/many.h"
#include "bench/cli/commands.h"
#include "bench/cli/solve.h"
#include "bench/cli/streams.h"
#include "bench/plan/subject.h"
#include "core/error.h"
#include "core/parallel.h"
#include "core/usage.h"
#include "kernels/verify/path.h"
#include "kernels/verify/reference.h"
#include "maze/formats/pairs.h"

enum { PATHS_WALKED = 16, QUERIES_A_PATH = 32 };

typedef struct {
    SolveJob *job;
    OpenSubject open;
    Length *lengths;
    size_t walked;
} Many;

static bool open_queries(Many *many) {
    const SolveJob *job = many->job;
    const SolveOptions *options = &job->options;
    Subject subject = {.options = options->maze.options,
                       .queries = options->queries,
                       .query_seed = options->search.seed};
    if (!subject_locate(&subject, job->source, options->scenario) ||
        !subject_open(&subject, request_threads(&options->maze), &many->open))
        return false;
    return !many->open.scenario.has_only_sources ||
           FAIL("%s has sources and no goals; `run` takes such a file", options->scenario);
}

static bool answer_all(Many *many) {
    SolveJob *job = many->job;
    const Queries *queries = &many->open.scenario.queries;
    job->request.queries = queries->count;
    job->request.threads = request_threads(&job->options.maze);
    double mark = seconds_now();
    if (!solve_load_users_files(job) || !solve_prepare(job, &many->open.loaded.maze, &mark))
        return false;
    show_progress("answering %zu queries", queries->count);
    many->lengths = ALLOCATE(Length, queries->count);
    solver_find_lengths(&job->solver, queries,
                        solve_has_users_code(job) || job->solver.searcher.setup.kernel->foreign,
                        many->lengths);
    job->search_seconds = seconds_now() - mark;
    for (size_t i = 0; i < queries->count; i++)
        if (!outcome_check_answered(many->lengths[i].outcome))
            return false;
    return true;
}

static bool verify_one(const Many *many, Searcher *searcher, size_t index, bool checks_length) {
    const Query query = many->open.scenario.queries.at[index];
    const SearchSetup *setup = &searcher->setup;
    const Length given = many->lengths[index];
    searcher_query(searcher, query);
    const Answer *answer = searcher_answer(searcher);
    Route route;
    const bool is_legal = verify_path(setup->graph, query, answer, 1, &route);
    free(route.headings);
    if (!is_legal)
        return false;
    if (kernel_is_optimal(setup) &&
        (answer->outcome != given.outcome ||
         (given.outcome == OUTCOME_FOUND && answer->length != given.length)))
        return FAIL("its path does not have the length that was given");
    many->lengths[index] = (Length){answer->outcome, answer->length};
    return !checks_length ||
           kernel_check_promise(setup, answer, reference_length(setup->graph->maze, query));
}

/* Asks an even sample again, for their paths. As with one query, a user's code is not trusted. */
static bool verify_sample(Many *many) {
    SolveJob *job = many->job;
    const size_t all = many->open.scenario.queries.count;
    many->walked =
        job->options.verifies ? all : lesser_of(divide_up(all, QUERIES_A_PATH), PATHS_WALKED);
    searcher_create(&job->solver.searcher);
    for (size_t i = 0; i < many->walked; i++) {
        const size_t index = part_start(all, many->walked, i);
        if (!verify_one(many, &job->solver.searcher, index,
                        job->options.verifies || solve_has_users_code(job)))
            return FAIL_IN("query %zu", index + 1);
    }
    return true;
}

static void print_row(const Many *many, size_t index) {
    const Maze *maze = &many->job->solver.maze;
    const Query query = many->open.scenario.queries.at[index];
    const Length given = many->lengths[index];
    if (maze_is_network(maze))
        printf("%u,%u,", query.start.x + maze->network.first_id,
               query.goal.x + maze->network.first_id);
    else
        printf("%u,%u,%u,%u,", query.start.x, query.start.y, query.goal.x, query.goal.y);
    if (given.outcome != OUTCOME_FOUND)
        puts(given.outcome == OUTCOME_NO_PATH ? "" : outcome_names[given.outcome]);
    else if (maze->diagonals)
        printf("%.11g\n", (double)given.length / OCTILE_STRAIGHT_COST);
    else
        printf("%" PRIu64 "\n", given.length);
}

static void print_all(const Many *many) {
    const SolveJob *job = many->job;
    const SearchSetup *setup = &job->solver.searcher.setup;
    const Scenario *scenario = &many->open.scenario;
    for (const char *const *name = pair_columns(&job->solver.maze); *name; name++)
        printf("%s,", *name);
    puts("length");
    for (size_t i = 0; i < scenario->queries.count; i++)
        print_row(many, i);
    fflush(stdout);
    tell("%zu %s by %s on the %s graph: %.3g s to prepare, and %.3g s to answer; %zu checked by "
         "their paths",
         scenario->queries.count,
         kernel_is_optimal(setup) ? "shortest lengths" : "lengths, which may not be the shortest,",
         setup->kernel->name, graph_level_names[setup->graph->level],
         job->build_seconds + job->prepare_seconds, job->search_seconds, many->walked);
    if (scenario->skipped)
        tell("skipped %" PRIu64 " of the scenario's queries, for an end on a wall",
             scenario->skipped);
}

Status solve_many(SolveJob *job) {
    Many many = {.job = job};
    show_progress("loading %s", job->source);
    const int diverted = divert_standard_output();
    const bool is_answered = open_queries(&many) && answer_all(&many),
               is_right = is_answered && verify_sample(&many);
    restore_standard_output(diverted);
    clear_progress();
    if (is_right)
        print_all(&many);
    else if (is_answered)
        tell("wrong answer: %s", error_message());
    const Status status = is_right ? STATUS_DONE : is_answered ? STATUS_FAILED : refuse();
    solve_free_solver(job);
    free(many.lengths);
    subject_close(&many.open);
    return status;
}
