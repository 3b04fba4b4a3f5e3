#include "api/load.h"

#include "core/error.h"
#include "core/parallel.h"
#include "gen/generate.h"
#include "maze/formats/dimacs.h"

bool names_a_spec(const char *source) {
    bool looks_like_one =
        is_spec(source) || (strchr(source, ':') && strchr(source, '=') && !strchr(source, '/'));
    return looks_like_one && !file_exists(source);
}

static bool apply_costs(const MazeOptions *options, Maze *maze) {
    if (options->weights)
        maze->weights.most = options->weights;
    maze->diagonals = options->moves == 8;
    if (maze_is_network(maze) &&
        (maze->weights.most > 1 || maze->diagonals || options->read.invert))
        return FAIL("a DIMACS graph has costs and moves of its own, and cannot be inverted");
    return !(maze->diagonals && maze->weights.most > 1) || FAIL("weights need four moves");
}

bool load_spec(const char *source, const MazeOptions *options, int threads, LoadedMaze *loaded) {
    *loaded = (LoadedMaze){0};
    Maze *maze = &loaded->maze;
    MazeSpec spec;
    if (!spec_parse(source, &spec))
        return false;
    if (spec.last_seed != spec.seed)
        return FAIL("%s: a range of seeds is several mazes, and one is wanted here", source);
    if (options->read.invert || options->read.wall_below > 0)
        return FAIL("%s: inverting, and a level for walls, are for pictures", source);
    maze->weights = (StepWeights){spec.weights, random_stream(spec.seed, STREAM_WEIGHTS)};
    maze->ends = (Query){spec_entrance(&spec), spec_exit(&spec)};
    maze->has_ends = true;
    threads = threads_worth_using(threads, (uint64_t)spec.width * spec.height);
    if (!apply_costs(options, maze) || !generate_grid(&spec, threads, &maze->grid))
        return FAIL_IN("%s", source);
    return true;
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

/* Finishes a grid that was read, or given. */
static bool find_outline(const MazeOptions *options, bool is_exact, LoadedMaze *loaded) {
    Maze *maze = &loaded->maze;
    if (options->read.invert && maze->water.words)
        return FAIL("a map with water cannot be inverted");
    if (options->read.invert)
        grid_invert(&maze->grid);
    loaded->outline =
        is_exact ? outline_of_exact(&maze->grid) : outline_seal(&maze->grid, &loaded->as_drawn);
    if (!maze->has_ends) {
        maze->has_ends = loaded->outline.has_ends;
        maze->ends = loaded->outline.ends;
    }
    return true;
}

static LoadedMaze unweighted(void) {
    return (LoadedMaze){.maze.weights = {1, random_stream(1, STREAM_WEIGHTS)}};
}

bool load_file(const char *path, const MazeOptions *options, LoadedMaze *loaded) {
    *loaded = unweighted();
    Maze *maze = &loaded->maze;
    if (!file_read(path, &loaded->file))
        return false;
    const MazeFormat *format = loaded->format = format_of_content(loaded->file);
    if (!format->read(loaded->file, options->read, maze) || !apply_costs(options, maze))
        return FAIL_IN("%s", path);
    if (!format->decode || (png_is_black_and_white(loaded->file) && !options->read.invert)) {
        free(loaded->file.at);
        loaded->file = (Bytes){0};
    }
    maze->is_picture = format->is_picture;
    if (maze_is_network(maze))
        return load_coordinates(path, &maze->network);
    return find_outline(options, format->is_exact, loaded) || FAIL_IN("%s", path);
}

bool load_cells(const uint8_t *walls, uint32_t width, uint32_t height, const MazeOptions *options,
                LoadedMaze *loaded) {
    *loaded = unweighted();
    Grid *grid = &loaded->maze.grid;
    if (!apply_costs(options, &loaded->maze) || !grid_create(grid, width, height))
        return false;
    for (uint32_t y = 0; y < height; y++, walls += width)
        for (uint32_t first = 0; first < width; first += 64) {
            uint8_t are_open[64] = {0};
            for (size_t x = 0, count = lesser_of(64, width - first); x < count; x++)
                are_open[x] = walls[first + x] == 0;
            grid_row(grid, y)[first / 64] = bitmap_word_of(are_open);
        }
    return find_outline(options, true, loaded);
}

bool load_maze(const char *source, const MazeOptions *options, int threads, LoadedMaze *loaded) {
    return names_a_spec(source) ? load_spec(source, options, threads, loaded)
                                : load_file(source, options, loaded);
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
