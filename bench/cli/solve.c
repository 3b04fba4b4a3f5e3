#include "bench/cli/solve.h"

#include "bench/cli/commands.h"
#include "bench/cli/path_file.h"
#include "bench/cli/streams.h"
#include "bench/pictures/page.h"
#include "bench/plugins/loader.h"
#include "bench/worker/crash.h"
#include "bench/worker/worker.h"
#include "core/error.h"
#include "core/host.h"
#include "core/usage.h"
#include "kernels/verify/path.h"
#include "kernels/verify/reference.h"

static bool check_can_be_drawn(const SolveJob *job) {
    const Maze *maze = &job->loaded.maze;
    if (maze_is_network(maze) && (job->options.picture || job->options.steps))
        return FAIL("a graph from a file has no picture");
    return !job->options.steps || page_check_size(maze->grid.width, maze->grid.height);
}

bool solve_load_users_files(SolveJob *job) {
    if (job->users_kernel.library) {
        if (!load_kernel(job->users_kernel.library, &job->loaded_kernel))
            return false;
        job->loaded_kernel.name = job->users_kernel.name;
        job->request.kernel = &job->loaded_kernel;
    }
    return !job->users_queue.library || (job->request.queue = load_queue(job->users_queue.library));
}

/* Returns the time since `mark`, which it moves to now. */
static double lap(double *mark) {
    const double before = *mark;
    return (*mark = seconds_now()) - before;
}

bool solve_prepare(SolveJob *job, const Maze *maze, double *mark) {
    show_progress("building the graph");
    if (!solver_build(&job->solver, maze, job->request))
        return false;
    job->build_seconds = lap(mark);
    show_progress("preparing");
    host_policy.on_preparing = show_preparing;
    if (!solver_open(&job->solver))
        return false;
    job->prepare_seconds = lap(mark);
    return true;
}

void solve_free_solver(SolveJob *job) {
    const int diverted = divert_standard_output();
    solver_free(&job->solver);
    restore_standard_output(diverted);
}

static bool search(SolveJob *job) {
    Searcher *searcher = &job->solver.searcher;
    if (!solve_load_users_files(job))
        return false;
    double mark = seconds_now();
    if (!solve_prepare(job, &job->loaded.maze, &mark))
        return false;
    show_progress("searching");
    searcher_create(searcher);
    searcher_query(searcher, job->loaded.maze.ends);
    job->search_seconds = lap(&mark);
    job->peak_bytes = job->account.peak;
    job->solution =
        (Solution){searcher, job->loaded.maze.ends, .answer = searcher_answer(searcher)};
    searcher_destroy(searcher);
    return outcome_check_answered(searcher->answer.outcome);
}

static bool verify(SolveJob *job) {
    Solution *solution = &job->solution;
    const SearchSetup *setup = &solution->searcher->setup;
    /* A user's search has been checked only on small mazes, so its promise is not taken on trust.
     */
    const bool checks_length = job->options.verifies || solve_has_users_code(job);
    return verify_path(setup->graph, solution->query, solution->answer, setup->threads,
                       &solution->route) &&
           (!checks_length ||
            kernel_check_promise(setup, solution->answer,
                                 reference_length(setup->graph->maze, solution->query)));
}

static bool draw(const SolveJob *job, bool is_solved) {
    const SolveOptions *options = &job->options;
    Canvas canvas;
    bool drawn = canvas_create(&canvas, &job->loaded, options->fit,
                               is_solved && options->shows_explored, is_solved);
    if (drawn && !is_solved)
        canvas_draw_openings(&canvas, &job->loaded.reading.openings.middles);
    if (drawn && is_solved && options->shows_explored)
        shade_explored(&canvas, &job->solution);
    if (drawn && is_solved && job->solution.answer->outcome == OUTCOME_FOUND)
        canvas_draw_route(&canvas, &job->solution.route);
    drawn = drawn && canvas_save(&canvas, options->picture, request_threads(&options->maze));
    canvas_free(&canvas);
    return drawn;
}

static Status explain_ends(const SolveJob *job) {
    Status status = refuse();
    const ReadOptions *choice = &job->options.maze.options.read;
    if (!job->options.picture || choice->start.is_given || choice->goal.is_given)
        return status;
    if (!draw(job, false))
        return refuse();
    tell("%s shows the walls as they were read, with the openings in red", job->options.picture);
    return status;
}

static bool write_outputs(const SolveJob *job) {
    const SolveOptions *options = &job->options;
    return (!options->path || path_file_write(&job->solution, options->path)) &&
           (!options->picture || draw(job, true)) &&
           (!options->steps ||
            page_save_replay(&job->solution, path_base_name(job->source), options->steps));
}

static Status solve(SolveJob *job) {
    const SolveOptions *options = &job->options;
    double mark = seconds_now();
    show_progress("loading %s", job->source);
    if (!request_load(&options->maze, job->source, &job->loaded) || !check_can_be_drawn(job))
        return refuse();
    if (!check_has_ends(job->source, &job->loaded))
        return explain_ends(job);
    job->load_seconds = lap(&mark);
    const int diverted = divert_standard_output();
    const bool is_searched = search(job);
    restore_standard_output(diverted);
    if (!is_searched)
        return refuse();
    show_progress("verifying");
    if (!verify(job)) {
        tell("wrong answer: %s", error_message());
        return STATUS_FAILED;
    }
    show_progress("drawing");
    if (!write_outputs(job))
        return refuse();
    clear_progress();
    if (options->json)
        solve_print_json(job);
    else
        solve_print_summary(job, solve_writes_to_standard_output(options) ? stderr : stdout);
    return job->solution.answer->outcome == OUTCOME_FOUND ? STATUS_DONE : STATUS_FAILED;
}

static int solve_and_free(void *context) {
    SolveJob *job = context;
    if (solve_has_many_queries(&job->options))
        return flush_output(solve_many(job));
    if (job->options.json)
        meter_start(&job->account, &job->account);
    const Status status = solve(job);
    if (job->options.json)
        meter_stop();
    free(job->solution.route.headings);
    solve_free_solver(job);
    loaded_maze_free(&job->loaded);
    return flush_output(status);
}

static bool passes_check(const Plugin *plugin) {
    if (!plugin->library)
        return true;
    show_progress("checking %s", plugin->name);
    const Reply verdict = worker_check(plugin->kind, plugin->library);
    if (plugin->fault || verdict.status != BENCHMARK_MEASURED)
        return FAIL("%s: %s", plugin->name, plugin->fault ? plugin->fault : verdict.text);
    return true;
}

/* A user's code runs in a process of its own, so that a crash can be told. */
static Status solve_with_users_files(SolveJob *job) {
    int status = STATUS_FAILED;
    if (!passes_check(&job->users_kernel) || !passes_check(&job->users_queue))
        tell("%s", error_message());
    else if (!crash_isolate(solve_and_free, job, &status))
        tell("on %s, %s %s", job->source,
             job->users_kernel.library ? job->users_kernel.name : job->users_queue.name,
             error_message());
    return status;
}

static Status run(const Invocation *call, const void *options) {
    SolveJob job = {.options = *(const SolveOptions *)options,
                    .source = input_path(call->arguments.at[0])};
    job.options.picture = output_path(job.options.picture);
    job.options.steps = output_path(job.options.steps);
    job.options.path = output_path(job.options.path);
    const Status status = !solve_check_request(&job)   ? refuse()
                          : solve_has_users_code(&job) ? solve_with_users_files(&job)
                                                       : (Status)solve_and_free(&job);
    plugin_free(&job.users_kernel);
    plugin_free(&job.users_queue);
    return status;
}

const Command solve_command = {.name = "solve",
                               .usage = "MAZE",
                               .summary = "find a path, and draw it with -o FILE.png",
                               .fewest_arguments = 1,
                               .most_arguments = 1,
                               .options_size = sizeof(SolveOptions),
                               .declare = declare_solve_flags,
                               .run = run};
