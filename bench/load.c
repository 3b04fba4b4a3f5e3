#include "bench/load.h"

#include "core/error.h"
#include "core/parallel.h"
#include "core/usage.h"
#include "gen/generate.h"
#include "maze/formats/dimacs.h"

bool names_a_spec(const char *source) {
    bool looks_like_one =
        is_spec(source) || (strchr(source, ':') && strchr(source, '=') && !strchr(source, '/'));
    return looks_like_one && !file_exists(source);
}

bool check_spec_fits(const char *source, bool has_corner_graph) {
    /* The least that any generator's maze needs, with its bitmap, unless it is a mere corridor. */
    const double bytes_per_pixel = has_corner_graph ? 3 : 1;
    MazeSpec spec;
    if (!names_a_spec(source))
        return true;
    if (!spec_parse(source, &spec))
        return false;
    double least =
        lesser_of(spec.width, spec.height) > 100 ? bytes_per_pixel * spec.width * spec.height : 0;
    return (generate_check_memory(&spec, spec.height) &&
            usage_require(least, "at the least, searching this maze")) ||
           FAIL_IN("%s", source);
}

static bool load_spec(const char *source, const MazeOptions *options, int threads, Maze *maze) {
    MazeSpec spec;
    if (!spec_parse(source, &spec))
        return false;
    if (spec.last_seed != spec.seed)
        return FAIL("%s: only run takes a range of seeds", source);
    if (options->read.invert || options->read.wall_below > 0)
        return FAIL("%s: --invert and --wall-below are for pictures", source);
    maze->weights = (StepWeights){spec.weights, random_stream(spec.seed, STREAM_WEIGHTS)};
    maze->ends = (Query){spec_entrance(&spec), spec_exit(&spec)};
    maze->has_ends = true;
    return generate_grid(&spec, threads_worth_using(threads, (uint64_t)spec.width * spec.height),
                         &maze->grid) ||
           FAIL_IN("%s", source);
}

char *coordinates_path(const char *graph_path) {
    const bool is_stream = graph_path == standard_input || graph_path == standard_output;
    for (int variant = 0; !is_stream && variant < 4; variant++) {
        char *path = path_with_ending(graph_path, variant % 2 ? ".co.gz" : ".co");
        /* The challenge's travel-time graphs share the coordinates of its distance graphs. */
        char *kind = strstr(path_base_name(path), "road-t.");
        if (variant >= 2 && kind)
            kind[strlen("road-")] = 'd';
        if (file_exists(path) && !files_are_same(path, graph_path))
            return path;
        free(path);
    }
    return NULL;
}

static bool load_coordinates(const char *graph_path, Network *network) {
    char *path = coordinates_path(graph_path);
    Bytes bytes = {0};
    bool done = !path || (file_read(path, &bytes) &&
                          (dimacs_read_coordinates(bytes, network) || FAIL_IN("%s", path)));
    free(bytes.at);
    free(path);
    return done;
}

static bool load_file(const char *path, const MazeOptions *options, LoadedMaze *loaded) {
    Maze *maze = &loaded->maze;
    if (!file_read(path, &loaded->file))
        return false;
    const MazeFormat *format = loaded->format = format_of_content(loaded->file);
    if (!format->read(loaded->file, options->read, maze))
        return FAIL_IN("%s", path);
    if (!format->decode || (png_is_black_and_white(loaded->file) && !options->read.invert)) {
        free(loaded->file.at);
        loaded->file = (Bytes){0};
    }
    maze->is_picture = format->is_picture;
    maze->weights = (StepWeights){1, random_stream(1, STREAM_WEIGHTS)};
    if (maze_is_network(maze))
        return load_coordinates(path, &maze->network);
    if (options->read.invert && maze->water.words)
        return FAIL("%s: a map with water cannot be inverted", path);
    if (options->read.invert)
        grid_invert(&maze->grid);
    loaded->outline = format->is_exact ? outline_of_exact(&maze->grid)
                                       : outline_seal(&maze->grid, &loaded->as_drawn);
    if (!maze->has_ends) {
        maze->has_ends = loaded->outline.has_ends;
        maze->ends = loaded->outline.ends;
    }
    return true;
}

bool load_maze(const char *source, const MazeOptions *options, int threads, LoadedMaze *loaded) {
    *loaded = (LoadedMaze){0};
    Maze *maze = &loaded->maze;
    if (!(names_a_spec(source) ? load_spec(source, options, threads, maze)
                               : load_file(source, options, loaded)))
        return false;
    if (options->weights)
        maze->weights.most = options->weights;
    maze->diagonals = options->moves == 8;
    if (maze_is_network(maze) &&
        (maze->weights.most > 1 || maze->diagonals || options->read.invert))
        return FAIL("%s: a DIMACS graph takes no --weights, --moves or --invert", source);
    return !(maze->diagonals && maze->weights.most > 1) ||
           FAIL("%s: weights need four moves", source);
}

static bool take_end(const Maze *maze, Place place, const char *flag, Point *end) {
    if (place.is_given && place.has_y == maze_is_network(maze))
        return FAIL("%s must be %s", flag,
                    place.has_y ? "a node id in a DIMACS graph" : "X,Y in a maze");
    if (place.is_given)
        *end = (Point){place.x - maze_is_network(maze), place.y};
    return maze_check_point(maze, *end, flag);
}

static bool explain_openings(const Outline *outline) {
    const size_t count = outline->openings.count, shown = lesser_of(count, 8);
    if (count == 0)
        error_set("there is no opening in the outer wall");
    else
        error_set("cannot tell the start and the goal from %zu opening%s, at", count,
                  count > 1 ? "s" : "");
    for (size_t i = 0; i < shown; i++)
        error_set("%s %u,%u", error_message(), outline->openings.at[i].x,
                  outline->openings.at[i].y);
    return FAIL(
        "%s%s; give --start X,Y and --goal X,Y%s", error_message(), shown < count ? " ..." : "",
        outline->rim_is_light ? ", or --invert if the walls are lighter than the paths" : "");
}

bool load_ends(const char *source, const MazeOptions *options, LoadedMaze *loaded) {
    Maze *maze = &loaded->maze;
    const Points *openings = &loaded->outline.openings;
    int given = options->start.is_given + options->goal.is_given;
    if (!maze->has_ends && given == 1 && openings->count == 1) {
        maze->ends = (Query){openings->at[0], openings->at[0]};
    } else if (!maze->has_ends && given < 2) {
        if (maze_is_network(maze))
            return FAIL("%s: a DIMACS graph needs --start and --goal, as node ids", source);
        return explain_openings(&loaded->outline) || FAIL_IN("%s", source);
    }
    maze->has_ends = take_end(maze, options->start, "--start", &maze->ends.start) &&
                     take_end(maze, options->goal, "--goal", &maze->ends.goal);
    return maze->has_ends || FAIL_IN("%s", source);
}

void loaded_maze_free(LoadedMaze *loaded) {
    maze_free(&loaded->maze);
    grid_free(&loaded->as_drawn);
    free(loaded->outline.openings.at);
    free(loaded->file.at);
    *loaded = (LoadedMaze){0};
}

bool check_output(const char *output, const char *input) {
    if (input && files_are_same(output, input))
        return FAIL("%s is the input; give the output another name", output);
    char *places = input && path_has_ending(input, ".gr") ? coordinates_path(input) : NULL;
    const bool is_places = places && files_are_same(output, places);
    free(places);
    if (is_places)
        return FAIL("%s is the input; give the output another name", output);
    return output_check(output);
}
