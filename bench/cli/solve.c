#include "bench/cli/solve.h"

#include "bench/catalogue.h"
#include "bench/cli/commands.h"
#include "bench/cli/path_file.h"
#include "bench/cli/streams.h"
#include "bench/plugins/user_queue.h"
#include "core/error.h"
#include "core/parallel.h"
#include "core/usage.h"
#include "kernels/search/kernels.h"
#include "kernels/verify/path.h"
#include "kernels/verify/reference.h"

enum { WORTH_TWO_SIDES = 3000000 }; /* nodes */

static bool writes_to_standard_output(const SolveJob *job) {
    return job->picture == standard_output || job->steps == standard_output ||
           job->path == standard_output;
}

static bool check_picture(const char *picture) {
    if (picture == standard_output)
        return check_takes_binary(picture);
    return path_has_ending(picture, ".png") || strncmp(picture, "/dev/", 5) == 0 ||
           FAIL("%s: the picture is a PNG, so its name must end in .png", picture);
}

static bool check_outputs(const SolveJob *job) {
    const Settings *settings = job->settings;
    const char *const outputs[] = {job->steps, job->path, job->picture};
    const char *const names[] = {"--steps", "--path", "-o"};
    if ((settings->explored || settings->fit) && !job->picture)
        return FAIL("--explored and --fit need -o FILE.png");
    if (settings->json && writes_to_standard_output(job))
        return FAIL("--json takes standard output, so the other outputs need files");
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        if (outputs[i] && !check_output(outputs[i], job->source))
            return false;
        for (size_t earlier = 0; outputs[i] && earlier < i; earlier++)
            if (outputs[earlier] && paths_are_same(outputs[earlier], outputs[i]))
                return FAIL("%s and %s need a file each", names[earlier], names[i]);
    }
    return !job->picture || check_picture(job->picture);
}

static bool check_request(SolveJob *job) {
    const Settings *settings = job->settings;
    const char *kernel = last_of(&settings->kernels), *queue = last_of(&settings->queues);
    if (queue && is_user_queue(queue))
        return FAIL("solve takes a built-in queue; give %s to run, which checks it first", queue);
    if ((kernel && !(job->solution.kernel = kernel_named(kernel))) ||
        (queue && !(job->solution.setup.queue = queue_type_named(queue))))
        return false;
    if (queue && kernel && !job->solution.kernel->default_queue)
        return FAIL("%s takes no --queue", kernel);
    if (settings->search.depth && !(kernel && job->solution.kernel->takes_depth))
        return FAIL("--depth is for the kernels depth-limited and iterative-deepening");
    if ((settings->search.heuristic || settings->search.heuristic_weight > 0) && kernel &&
        !job->solution.kernel->is_informed)
        return FAIL("%s takes no heuristic", kernel);
    const char *graph = last_of(&settings->graphs);
    return check_outputs(job) &&
           check_spec_fits(job->source,
                           graph && strcmp(graph, graph_level_names[LEVEL_CORNER]) == 0);
}

static bool check_can_be_drawn(const SolveJob *job) {
    const Maze *maze = &job->loaded.maze;
    if (maze_is_network(maze) && (job->picture || job->steps))
        return FAIL("a DIMACS graph has no picture");
    return !job->steps || steps_check_size(maze);
}

/* Compressing pays when it leaves few nodes, which it does not in open rooms or thick corridors. */
static bool choose_level(const SolveJob *job, GraphLevel *level) {
    const Maze *maze = &job->loaded.maze;
    const Kernel *kernel = job->solution.kernel;
    if (!chosen_level(job->settings, maze, level))
        return false;
    bool counts_pixels =
        kernel && (kernel->optimal == PROMISE_ON_EQUAL_COSTS || kernel->takes_depth);
    if (!job->settings->graphs.count && *level != LEVEL_GRID &&
        (counts_pixels || junction_share(&maze->grid) > 0.5))
        *level = LEVEL_GRID;
    return true;
}

static const Kernel *fastest_kernel(const SolveJob *job) {
    const Settings *settings = job->settings;
    const SearchSetup *setup = &job->solution.setup;
    if (settings->search.heuristic || settings->search.heuristic_weight > 0)
        return kernel_named("astar");
    const bool counts_arcs = graph_has_equal_costs(&job->graph) && !setup->queue;
    /* A network would first need its reversed arcs, and a picture is plainer with one side. */
    const Kernel *two_sided = kernel_named(counts_arcs ? "bidirectional-bfs" : "bidirectional");
    if (setup->threads > 1 && job->graph.node_count > WORTH_TWO_SIDES &&
        job->graph.view != VIEW_NETWORK && !settings->explored && !setup->queue &&
        usage_has_room(kernel_state_bytes(two_sided, setup)))
        return two_sided;
    return kernel_named(job->graph.maze->diagonals ? "astar" : counts_arcs ? "bfs" : "dijkstra");
}

/* Where no diagonal step is legal, four moves give the same answer, and the maze compresses. */
static void drop_idle_diagonals(SolveJob *job) {
    const Settings *settings = job->settings;
    Maze *maze = &job->loaded.maze;
    if (maze->diagonals && !settings->graphs.count && !settings->kernels.count &&
        !settings->search.heuristic && !grid_has_open_square(&maze->grid))
        maze->diagonals = false;
}

static bool build(SolveJob *job, int threads) {
    const Maze *maze = &job->loaded.maze;
    const Kernel *kernel = job->solution.kernel;
    drop_idle_diagonals(job);
    GraphRequest request = {.threads = threads,
                            .queries = &maze->ends,
                            .query_count = 1,
                            .forward_only = !kernel || !kernel->searches_backward};
    if (!choose_level(job, &request.level))
        return false;
    if (graph_build(&job->graph, maze, request))
        return true;
    /* The grid takes the least memory, and has no limit on the cost of a corridor. */
    bool may_retreat = !job->settings->graphs.count && request.level != LEVEL_GRID;
    request.level = LEVEL_GRID;
    return may_retreat && graph_build(&job->graph, maze, request);
}

static bool search(SolveJob *job, int threads) {
    Solution *solution = &job->solution;

    solution->setup = (SearchSetup){.graph = &job->graph,
                                    .queue = solution->setup.queue,
                                    .threads = threads,
                                    .options = job->settings->search};
    const Kernel *kernel = solution->kernel =
        solution->kernel ? solution->kernel : fastest_kernel(job);
    solution->query = job->loaded.maze.ends;
    if (!kernel_complete_setup(kernel, &solution->setup) ||
        !kernel_check_memory(kernel, &solution->setup))
        return false;
    if (!kernel_prepare(kernel, &solution->setup))
        return false;
    uint64_t start = graph_node_at(&job->graph, solution->query.start),
             goal = graph_node_at(&job->graph, solution->query.goal);
    double began = seconds_now();
    void *state = kernel->create(&solution->setup);
    kernel->run(state, start, goal, &solution->answer);
    job->search_seconds = seconds_now() - began;
    job->peak_bytes = job->account.peak;
    kernel->destroy(state);
    return true;
}

static bool draw(const SolveJob *job, bool is_solved) {
    const Settings *settings = job->settings;
    Canvas canvas;
    bool drawn = canvas_create(&canvas, &job->loaded, settings->fit,
                               is_solved && settings->explored, is_solved);
    if (drawn && !is_solved)
        canvas_draw_openings(&canvas, &job->loaded.outline.openings);
    if (drawn && is_solved && settings->explored)
        shade_explored(&canvas, &job->solution);
    if (drawn && is_solved && job->solution.answer.outcome == OUTCOME_FOUND)
        canvas_draw_route(&canvas, &job->solution.route);
    drawn = drawn && canvas_save(&canvas, job->picture, settings_threads(settings));
    canvas_free(&canvas);
    return drawn;
}

static Status explain_ends(const SolveJob *job) {
    Status status = refuse();
    const MazeOptions *options = &job->settings->maze;
    if (!job->picture || options->start.is_given || options->goal.is_given)
        return status;
    if (!draw(job, false))
        return refuse();
    tell("%s shows the walls as they were read, with the openings in red", job->picture);
    return status;
}

static Status solve(SolveJob *job) {
    const Settings *settings = job->settings;
    const Maze *maze = &job->loaded.maze;
    Solution *solution = &job->solution;
    double began = seconds_now();
    show_progress("loading %s", job->source);
    if (!check_request(job) ||
        !load_maze(job->source, &settings->maze, settings_threads(settings), &job->loaded))
        return refuse();
    if (!check_can_be_drawn(job))
        return refuse();
    if (!load_ends(job->source, &settings->maze, &job->loaded))
        return explain_ends(job);
    job->load_seconds = seconds_now() - began;
    const int threads = settings->threads.count
                            ? settings_threads(settings)
                            : threads_worth_using(settings_threads(settings),
                                                  grid_area(&maze->grid) + maze->network.arc_count);
    show_progress("building the graph");
    if (!build(job, threads))
        return refuse();
    job->build_seconds = seconds_now() - began - job->load_seconds;
    show_progress("searching");
    if (!search(job, threads))
        return refuse();
    show_progress("verifying");
    if (!verify_path(&job->graph, maze->ends, &solution->answer, threads, &solution->route) ||
        (settings->verify &&
         !kernel_check_promise(solution->kernel, &solution->setup, &solution->answer,
                               reference_length(maze, maze->ends)))) {
        tell("wrong answer: %s", error_message());
        return STATUS_FAILED;
    }
    show_progress("drawing");
    if ((job->path && !path_file_write(solution, job->path)) ||
        (job->picture && !draw(job, true)) ||
        (job->steps && !steps_write_page(solution, path_base_name(job->source), job->steps)))
        return refuse();
    clear_progress();
    if (settings->json)
        solve_print_json(job);
    else
        solve_print_summary(job, writes_to_standard_output(job) ? stderr : stdout);
    return solution->answer.outcome == OUTCOME_FOUND ? STATUS_DONE : STATUS_FAILED;
}

Status command_solve(const Settings *settings) {
    SolveJob job = {.settings = settings,
                    .source = input_path(settings->arguments.at[0]),
                    .picture = output_path(settings->output),
                    .steps = output_path(settings->steps),
                    .path = output_path(settings->path)};
    if (settings->json)
        meter_start(&job.account, &job.account);
    Status status = solve(&job);
    if (settings->json)
        meter_stop();
    kernel_release(job.solution.kernel, &job.solution.setup);
    free(job.solution.route.headings);
    free(job.solution.answer.path.at);
    graph_free(&job.graph);
    loaded_maze_free(&job.loaded);
    return status;
}
