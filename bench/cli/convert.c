#include "api/export.h"
#include "bench/cli/commands.h"
#include "bench/cli/maze_request.h"
#include "bench/cli/streams.h"
#include "core/error.h"

typedef struct {
    Destination destination;
    MazeRequest maze;
} ConvertOptions;

static void declare(Bindings *bindings, void *context) {
    ConvertOptions *options = context;
    bind_flags(bindings, destination_flags, &options->destination);
    bind_maze_request(bindings, &options->maze);
}

/* Where to say what the output cannot hold. */
static FILE *remarks(const char *output) {
    return output == standard_output ? stderr : stdout;
}

static bool convert_to_graph(const Maze *maze, const GraphExport *request) {
    ExportedGraph graph;
    if (!export_graph(maze, request, &graph))
        return false;
    if (maze->has_ends)
        fprintf(remarks(request->path), "%s: %u nodes, %u arcs; --start %u --goal %u\n",
                request->path, graph.node_count, graph.arc_count, graph.start, graph.goal);
    if (maze_is_network(maze) && maze->network.first_id == 0)
        tell("DIMACS counts from 1, so each node's id is one more than it was");
    if (maze->diagonals)
        tell("a straight step costs %d in this graph, and a diagonal %d", OCTILE_STRAIGHT_COST,
             OCTILE_DIAGONAL_COST);
    return true;
}

static bool convert_to_pixels(const LoadedMaze *loaded, const MazeFormat *format,
                              const char *output) {
    const Query ends = loaded->maze.ends;
    bool loses_ends;
    if (!export_pixels(loaded, format, output, &loses_ends))
        return false;
    if (loses_ends)
        fprintf(remarks(output), "%s: --start %u,%u --goal %u,%u\n", output, ends.start.x,
                ends.start.y, ends.goal.x, ends.goal.y);
    return true;
}

static bool convert(const ConvertOptions *options, const char *source, LoadedMaze *loaded) {
    const MazeRequest *request = &options->maze;
    const char *output = output_path(options->destination.path),
               *name = name_for_format(&options->destination);
    const MazeFormat *format = names_a_graph(name) ? nullptr : format_of_ending(name);
    if (!format && !names_a_graph(name))
        return FAIL("%s .gr", error_message());
    if (format && request->level.is_given)
        return FAIL("only .gr can hold a graph");
    if (format && format->page == PAGE_PICTURE && !check_takes_binary(output))
        return false;
    if (!check_output(output, source) || !request_load(request, source, loaded))
        return false;
    const bool is_given_ends =
        request->options.read.start.is_given || request->options.read.goal.is_given;
    if (is_given_ends && !check_has_ends(source, loaded))
        return false;
    if (format)
        return convert_to_pixels(loaded, format, output);
    return convert_to_graph(
        &loaded->maze, &(GraphExport){output, source, request->level, request_threads(request)});
}

static Status run(const Invocation *call, const void *options) {
    LoadedMaze loaded = {};
    const bool done = convert(options, input_path(call->arguments.at[0]), &loaded);
    loaded_maze_free(&loaded);
    return done ? STATUS_DONE : refuse();
}

const Command convert_command = {
    .name = "convert",
    .usage = "MAZE -o FILE",
    .summary = "write a maze as .png, .pbm, .txt or .map, or its graph as .gr",
    .fewest_arguments = 1,
    .most_arguments = 1,
    .options_size = sizeof(ConvertOptions),
    .declare = declare,
    .run = run};
