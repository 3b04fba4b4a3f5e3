#include "bench/cli/commands.h"
#include "bench/cli/streams.h"
#include "core/error.h"
#include "maze/formats/dimacs.h"

/* Where to say what the output cannot hold. */
static FILE *remarks(const char *output) {
    return output == standard_output ? stderr : stdout;
}

/* The grid's ids count walls too. Closes the gaps, and renumbers `ends`. */
static void drop_walls(const Graph *graph, Network *network, uint64_t ends[2]) {
    uint32_t *new_id = ALLOCATE_ZEROED(uint32_t, network->node_count), count = 0;
    for (uint32_t id = 0; id < network->node_count; id++) {
        if (!graph_has_node(graph, id))
            continue;
        network->forward.first_out[count] = network->forward.first_out[id];
        network->coordinates[count] = network->coordinates[id];
        new_id[id] = count++;
    }
    network->forward.first_out[network->node_count = count] = network->arc_count;
    for (uint32_t i = 0; i < network->arc_count; i++)
        network->forward.arcs[i].head = new_id[network->forward.arcs[i].head];
    ends[0] = new_id[ends[0]];
    ends[1] = new_id[ends[1]];
    free(new_id);
}

/* The user named only the graph. So the coordinates beside it are replaced only if convert wrote
 * them, for the graph that is being replaced. */
static bool check_places(const char *graph_path, const char *places_path, const char *source,
                         bool has_places) {
    if (!has_places) {
        char *beside = coordinates_path(graph_path);
        const bool is_alone = !beside;
        if (beside)
            error_set("%s would be read as this graph's coordinates; give the output another name",
                      beside);
        free(beside);
        return is_alone;
    }
    if (!check_output(places_path, source))
        return false;
    if (file_exists(places_path) &&
        !(file_exists(graph_path) && dimacs_coordinates_are_ours(places_path)))
        return FAIL(
            "%s would be replaced by this graph's coordinates; remove it, or give the output "
            "another name",
            places_path);
    return true;
}

/* Neither file is replaced until both are written. */
static bool write_network(const Network *network, const char *comment, const Settings *settings,
                          const char *source, bool has_places) {
    const char *path = output_path(settings->output);
    char *places_path = path_with_ending(path, ".co");
    Output graph, places;
    if (!check_places(path, places_path, source, has_places) || !output_open(&graph, path)) {
        free(places_path);
        return false;
    }
    dimacs_write_graph(graph.stream, network, comment, settings_threads(settings));
    bool written = true;
    if (has_places && fflush(graph.stream) == 0 && !ferror(graph.stream) &&
        (written = output_open(&places, places_path))) {
        dimacs_write_coordinates(places.stream, network, settings_threads(settings));
        written = output_close(&places, true);
    }
    free(places_path);
    return output_close(&graph, written);
}

static bool convert_to_graph(const Settings *settings, const char *source, const Maze *maze) {
    const char *output = output_path(settings->output);
    GraphRequest request = {.threads = settings_threads(settings),
                            .queries = &maze->ends,
                            .query_count = maze->has_ends,
                            .forward_only = true};
    Graph graph;
    Network network;
    if (!chosen_level(settings, maze, &request.level) || !graph_build(&graph, maze, request))
        return false;
    bool written = (graph.node_count > 0 || FAIL("%s: the graph has no nodes", source)) &&
                   graph_to_network(&graph, true, &network);
    if (written) {
        uint64_t ends[2] = {0};
        if (maze->has_ends) {
            ends[0] = graph_node_at(&graph, maze->ends.start);
            ends[1] = graph_node_at(&graph, maze->ends.goal);
        }
        drop_walls(&graph, &network, ends);
        char comment[64] = "written by mazebench";
        if (maze->has_ends)
            snprintf(comment, sizeof comment, "start %u goal %u", (unsigned)ends[0] + 1,
                     (unsigned)ends[1] + 1);
        written = write_network(&network, comment, settings, source,
                                output != standard_output &&
                                    (!maze_is_network(maze) || maze->network.coordinates));
        if (written && maze->has_ends)
            fprintf(remarks(output), "%s: %u nodes, %u arcs; --start %u --goal %u\n", output,
                    network.node_count, network.arc_count, (unsigned)ends[0] + 1,
                    (unsigned)ends[1] + 1);
        if (written && maze->diagonals)
            tell("a straight step costs %d in this graph, and a diagonal %d", OCTILE_STRAIGHT_COST,
                 OCTILE_DIAGONAL_COST);
        network_free(&network);
    }
    graph_free(&graph);
    return written;
}

/* Whether reading these pixels back would give the maze. Sets the outline that would be found. */
static bool reads_back(const Grid *pixels, const MazeFormat *format, const Maze *maze,
                       Outline *outline) {
    Grid copy;
    if (!grid_copy(&copy, pixels))
        return false;
    *outline = format->is_exact ? outline_of_exact(&copy) : outline_seal(&copy, NULL);
    free(outline->openings.at);
    bool is_same = grid_count_open(&copy) == grid_count_open(&maze->grid);
    grid_free(&copy);
    return is_same;
}

/* A wall along the right and the bottom keeps open ground from a crop, and moves no pixel. */
static bool add_wall(Grid *framed, const Grid *grid) {
    if (!grid_create(framed, grid->width + 1, grid->height + 1))
        return false;
    for (uint32_t y = 0; y < grid->height; y++)
        memcpy(grid_row(framed, y), grid_row(grid, y), grid->stride * sizeof(uint64_t));
    return true;
}

static bool convert_to_pixels(const Settings *settings, const MazeFormat *format,
                              const LoadedMaze *loaded) {
    const Maze *maze = &loaded->maze;
    const char *output = output_path(settings->output);
    if (maze_is_network(maze) || maze->weights.most > 1 || settings->graphs.count)
        return FAIL("only .gr can hold %s", maze->weights.most > 1 ? "weights" : "a graph");
    if (maze->water.words && format != &map_format)
        return FAIL("only .map and .gr can hold a map's water");
    const Grid *pixels =
        !format->is_exact && loaded->as_drawn.words ? &loaded->as_drawn : &maze->grid;
    Grid framed = {0};
    Outline outline = {0};
    if (!reads_back(pixels, format, maze, &outline)) {
        pixels = &framed;
        if (!add_wall(&framed, &maze->grid) || !reads_back(pixels, format, maze, &outline)) {
            grid_free(&framed);
            return FAIL("as a picture, part of this maze would be read as lying outside it; write "
                        ".map or .gr");
        }
    }
    GridRows rows = grid_rows(pixels);
    bool written = format_write(format, output, &rows, &maze->water);
    if (written && maze->has_ends &&
        !(outline.has_ends && point_equals(outline.ends.start, maze->ends.start) &&
          point_equals(outline.ends.goal, maze->ends.goal)))
        fprintf(remarks(output), "%s: --start %u,%u --goal %u,%u\n", output, maze->ends.start.x,
                maze->ends.start.y, maze->ends.goal.x, maze->ends.goal.y);
    grid_free(&framed);
    return written;
}

static bool convert(const Settings *settings, LoadedMaze *loaded) {
    const char *source = input_path(settings->arguments.at[0]),
               *output = output_path(settings->output), *name = name_for_format(settings);
    const bool is_graph = path_has_ending(name, ".gr") && !path_is_gzip(name);
    const MazeFormat *format = is_graph ? NULL : format_of_ending(name);
    if (!is_graph && !format)
        return FAIL("%s .gr", error_message());
    if (format && format->is_picture && !check_takes_binary(output))
        return false;
    if (!check_output(output, source) ||
        !load_maze(source, &settings->maze, settings_threads(settings), loaded))
        return false;
    const bool is_given_ends = settings->maze.start.is_given || settings->maze.goal.is_given;
    if (is_given_ends && !load_ends(source, &settings->maze, loaded))
        return false;
    return is_graph ? convert_to_graph(settings, source, &loaded->maze)
                    : convert_to_pixels(settings, format, loaded);
}

Status command_convert(const Settings *settings) {
    LoadedMaze loaded = {0};
    const bool done = convert(settings, &loaded);
    loaded_maze_free(&loaded);
    return done ? STATUS_DONE : refuse();
}
