#include "api/load.h"

#include "core/error.h"
#include "core/parallel.h"
#include "gen/generate.h"
#include "kernels/verify/reference.h"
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
        return FAIL("a graph has costs and moves of its own, and cannot be inverted");
    return !(maze->diagonals && maze->weights.most > 1) || FAIL("weights need four moves");
}

bool load_spec(const char *source, const MazeOptions *options, int threads, LoadedMaze *loaded) {
    *loaded = (LoadedMaze){};
    Maze *maze = &loaded->maze;
    MazeSpec spec;
    if (!spec_parse(source, &spec))
        return false;
    if (spec.last_seed != spec.seed)
        return FAIL("%s: a range of seeds is several mazes, and one is wanted here", source);
    const ReadOptions *read = &options->read;
    if (read->invert || read->wall_below > 0 || *read->walls || read->outside)
        return FAIL("%s: a spec's walls are its own, and how to read them is for pictures and text",
                    source);
    maze->weights = (StepWeights){spec.weights, random_stream(spec.seed, STREAM_WEIGHTS)};
    maze->ends = (Query){spec_entrance(&spec), spec_exit(&spec)};
    maze->has_ends = true;
    threads = threads_worth_using(threads, (uint64_t)spec.width * spec.height);
    if (!apply_costs(options, maze) || !generate_grid(&spec, threads, &maze->grid) ||
        !maze_take_given_ends(maze, read))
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
    return nullptr;
}

static bool load_coordinates(const char *graph_path, Network *network) {
    char *path = coordinates_path(graph_path);
    Bytes bytes = {};
    bool done = !path || (file_read(path, &bytes) &&
                          (dimacs_read_coordinates(bytes, network) || FAIL_IN("%s", path)));
    free(bytes.at);
    free(path);
    return done;
}

static bool invert(Drawing *drawing) {
    Grid *grid = &drawing->maze.grid;
    if (drawing->maze.water.words)
        return FAIL("a map with water cannot be inverted");
    grid_invert(grid);
    for (int end = 0; end < 2; end++)
        if (drawing->has_mark[end])
            bitmap_set(grid->words, grid_index(grid, drawing->marks[end]));
    return true;
}

static char *length_in_words(uint64_t cost, bool diagonals) {
    return cost == NO_PATH
               ? copy_text("no path")
               : format_text("length %.10g", (double)cost / (diagonals ? OCTILE_STRAIGHT_COST : 1));
}

/* A rival in which there is no path is not what the author meant. */
static bool check_rival(LoadedMaze *loaded) {
    Reading *reading = &loaded->reading;
    Maze rival = loaded->maze;
    rival.grid = reading->rival;
    const bool is_playable = grid_is_open(&rival.grid, reading->rival_ends.start) &&
                             grid_is_open(&rival.grid, reading->rival_ends.goal);
    const uint64_t other = is_playable ? reference_length(&rival, reading->rival_ends) : NO_PATH,
                   own = other == NO_PATH ? NO_PATH
                                          : reference_length(&loaded->maze, loaded->maze.ends);
    grid_free(&reading->rival);
    if (own == other)
        return true;
    char *first = length_in_words(own, rival.diagonals),
         *second = length_in_words(other, rival.diagonals);
    error_set("%s; one reading gives %s, and the other %s", reading->doubt, first, second);
    free(first);
    free(second);
    return false;
}

/* Uses the drawing up. */
static bool read_drawing(Drawing *drawing, PageKind page, const MazeOptions *options,
                         LoadedMaze *loaded) {
    drawing->maze.weights = (StepWeights){1, random_stream(1, STREAM_WEIGHTS)};
    drawing->maze.is_picture = page == PAGE_PICTURE;
    const bool done =
        apply_costs(options, &drawing->maze) && (!options->read.invert || invert(drawing)) &&
        reading_make(drawing, page, &options->read, &loaded->maze, &loaded->reading) &&
        (!loaded->reading.rival.words || check_rival(loaded));
    drawing_free(drawing);
    return done;
}

static bool read_bytes(const char *path, const MazeOptions *options, LoadedMaze *loaded) {
    const MazeFormat *format = loaded->format = format_of_content(loaded->file, path);
    if (!format)
        return false;
    if (*options->read.walls && format->page != PAGE_TEXT)
        return FAIL("this is no text maze, so its walls are no characters");
    Drawing drawing = {};
    if (!format->read(loaded->file, &options->read, &drawing)) {
        loaded->reading.remedy = drawing.remedy;
        drawing_free(&drawing);
        return false;
    }
    if (!format->decode || (png_is_black_and_white(loaded->file) && !options->read.invert)) {
        free(loaded->file.at);
        loaded->file = (Bytes){};
    }
    return read_drawing(&drawing, format->page, options, loaded);
}

bool load_file(const char *path, const MazeOptions *options, LoadedMaze *loaded) {
    *loaded = (LoadedMaze){};
    if (!file_read(path, &loaded->file))
        return false;
    if (!read_bytes(path, options, loaded)) {
        const Place start = options->read.start;
        if (loaded->format == &text_maze_format && start.is_given && !start.has_y) {
            loaded->reading.remedy = REMEDY_NONE;
            error_set("this reads as a maze, where the start must be X,Y; if it is an edge list, "
                      "end its name in .el");
        }
        return FAIL_IN("%s", path);
    }
    return loaded->format != &dimacs_format || load_coordinates(path, &loaded->maze.network);
}

bool load_outline(const char *path, const MazeOptions *options, Maze *maze) {
    Bytes start;
    const MazeFormat *format =
        file_read_start(path, &start) ? format_of_content(start, path) : nullptr;
    free(start.at);
    *maze = (Maze){.network.node_count = format == &dimacs_format || format == &edge_list_format ||
                                         format == &matrix_market_format};
    return format && apply_costs(options, maze);
}

bool load_cells(const uint8_t *walls, uint32_t width, uint32_t height, const MazeOptions *options,
                LoadedMaze *loaded) {
    *loaded = (LoadedMaze){};
    Drawing drawing = {};
    Grid *grid = &drawing.maze.grid;
    if (!grid_create(grid, width, height))
        return false;
    for (uint32_t y = 0; y < height; y++, walls += width)
        for (uint32_t first = 0; first < width; first += 64) {
            uint8_t are_open[64] = {};
            for (size_t x = 0, count = lesser_of(64, width - first); x < count; x++)
                are_open[x] = walls[first + x] == 0;
            grid_row(grid, y)[first / 64] = bitmap_word_of(are_open);
        }
    return read_drawing(&drawing, PAGE_EXACT, options, loaded);
}

bool load_maze(const char *source, const MazeOptions *options, int threads, LoadedMaze *loaded) {
    return names_a_spec(source) ? load_spec(source, options, threads, loaded)
                                : load_file(source, options, loaded);
}

void loaded_maze_free(LoadedMaze *loaded) {
    maze_free(&loaded->maze);
    reading_free(&loaded->reading);
    free(loaded->file.at);
    *loaded = (LoadedMaze){};
}

bool check_output(const char *output, const char *input) {
    if (input && files_are_same(output, input))
        return FAIL("%s is the input; give the output another name", output);
    char *places = input && path_has_ending(input, ".gr") ? coordinates_path(input) : nullptr;
    const bool is_places = places && files_are_same(output, places);
    free(places);
    if (is_places)
        return FAIL("%s is the input; give the output another name", output);
    return output_check(output);
}
