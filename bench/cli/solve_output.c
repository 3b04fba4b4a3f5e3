#include <inttypes.h>

#include "bench/cli/solve.h"
#include "bench/machine/resident.h"
#include "bench/results/json.h"
#include "bench/system.h"
#include "core/checksum.h"
#include "core/quantity.h"
#include "kernels/search/kernels.h"
#include "kernels/verify/path.h"

static bool has_eight_moves(const SolveJob *job) {
    return job->options.maze.options.moves == 8;
}

static const char *queue_name(const SolveJob *job) {
    const QueueType *queue = job->solver.searcher.setup.queue;
    return job->users_queue.library ? job->users_queue.name : queue ? queue->name : nullptr;
}

/* The caller frees it. */
static char *reading_in_words(const LoadedMaze *loaded) {
    const Reading *reading = &loaded->reading;
    const Query ends = loaded->maze.ends;
    if (maze_is_network(&loaded->maze))
        return copy_text(reading->walls);
    return format_text("walls %s; outside %s; ends %u,%u and %u,%u (%s)", reading->walls,
                       reading->outside, ends.start.x, ends.start.y, ends.goal.x, ends.goal.y,
                       reading->ends);
}

void solve_print_json(const SolveJob *job) {
    const Solution *solution = &job->solution;
    const Answer *answer = solution->answer;
    const SearchSetup *setup = &solution->searcher->setup;
    const Maze *maze = &job->solver.maze;
    bool found = answer->outcome == OUTCOME_FOUND;
    json_t *length = !found ? json_null()
                     : has_eight_moves(job)
                         ? json_real(shown_length(maze, answer, &solution->route))
                         : json_integer((json_int_t)answer->length);
    json_t *object = json_pack(
        "{s:b, s:s, s:o, s:b, s:s, s:s?, s:s, s:I, s:I, s:{s:f, s:f, s:f}, s:I, s:I}", "found",
        found, "outcome", outcome_names[answer->outcome], "length", length, "optimal",
        kernel_is_optimal(setup), "kernel", setup->kernel->name, "queue", queue_name(job), "graph",
        graph_level_names[setup->graph->level], "nodes", (json_int_t)setup->graph->node_count,
        "settled", (json_int_t)answer->settled, "seconds", "load", job->load_seconds, "build",
        job->build_seconds, "search", job->search_seconds, "peak_bytes",
        (json_int_t)job->peak_bytes, "peak_resident_bytes", (json_int_t)resident_peak_bytes());
    for (int end = 0; end < 2; end++) {
        Point at = end ? maze->ends.goal : maze->ends.start;
        json_object_set_new(object, end ? "goal" : "start",
                            maze_is_network(maze) ? json_integer(at.x + maze->network.first_id)
                                                  : json_pack("[ii]", at.x, at.y));
    }
    if (setup->kernel->prepare)
        set_real(json_object_get(object, "seconds"), "prepare", job->prepare_seconds);
    char *reading = job->loaded.format ? reading_in_words(&job->loaded) : nullptr;
    set_text(object, "reading", reading);
    free(reading);
    set_text(object, "maze_checksum", checksum_shown(maze_checksum(maze)).text);
    json_dumpf(object, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
    putchar('\n');
    json_decref(object);
}

void solve_print_summary(const SolveJob *job, FILE *stream) {
    const Solution *solution = &job->solution;
    const Answer *answer = solution->answer;
    const SearchSetup *setup = &solution->searcher->setup;
    const Maze *maze = &job->solver.maze;
    const SearchOptions *options = &setup->options;
    if (stream == stdout)
        draw_on_terminal(maze, answer->outcome == OUTCOME_FOUND ? &solution->route : nullptr);
    const char *unit = maze_is_network(maze) || maze->weights.most > 1 ? ""
                       : maze->is_picture                              ? " pixels"
                       : has_eight_moves(job)                          ? ""
                                                                       : " steps";
    char length[40];
    if (has_eight_moves(job))
        snprintf(length, sizeof length, "%.8f", shown_length(maze, answer, &solution->route));
    else
        snprintf(length, sizeof length, "%" PRIu64, answer->length);
    if (answer->outcome == OUTCOME_FOUND)
        fprintf(stream,
                kernel_is_optimal(setup) ? "shortest path: length %s%s\n"
                                         : "path: length %s%s (a shorter one may exist)\n",
                length, unit);
    else if (answer->outcome == OUTCOME_CUT_OFF)
        fprintf(stream, "cut off at depth %" PRIu64 "; a larger --depth may reach the goal\n",
                options->depth.most);
    else if (answer->outcome == OUTCOME_GAVE_UP)
        fprintf(stream,
                options->budget          ? "gave up within its budget of %" PRIu64
                                           " steps; a larger --budget may reach the goal\n"
                : setup->kernel->foreign ? "gave up\n"
                                         : "gave up: it came full circle\n",
                options->budget);
    else
        fputs("no path from the start to the goal\n", stream);
    fprintf(stream, "%s%s%s on the %s graph: %" PRIu64 " nodes, %" PRIu64 " settled\n",
            setup->kernel->name, setup->queue ? "/" : "", setup->queue ? queue_name(job) : "",
            maze_is_network(maze) ? "given" : graph_level_names[setup->graph->level],
            setup->graph->node_count, answer->settled);
    fprintf(stream, "load %s, build %s, ", quantity_of_seconds(job->load_seconds).text,
            quantity_of_seconds(job->build_seconds).text);
    if (setup->kernel->prepare)
        fprintf(stream, "prepare %s, ", quantity_of_seconds(job->prepare_seconds).text);
    fprintf(stream, "search %s; %s resident\n", quantity_of_seconds(job->search_seconds).text,
            quantity_of_bytes((double)resident_peak_bytes()).text);
    char *reading = job->loaded.format ? reading_in_words(&job->loaded) : nullptr;
    if (reading)
        fprintf(stream, "read as: %s\n", reading);
    free(reading);
}
