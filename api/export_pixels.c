#include "api/export.h"
#include "core/error.h"
#include "core/parallel.h"
#include "gen/generate.h"

typedef struct {
    GridRows rows;
    void (*on_row)(uint32_t y, uint32_t height);
} WatchedRows;

static const uint64_t *watched_row(void *source, uint32_t y) {
    const WatchedRows *watched = source;
    if (watched->on_row)
        watched->on_row(y, watched->rows.height);
    return watched->rows.row(watched->rows.source, y);
}

bool export_spec(const MazeSpec *spec, const MazeFormat *format, const char *path, int threads,
                 void (*on_row)(uint32_t y, uint32_t height)) {
    if (spec->last_seed != spec->seed)
        return FAIL("a file holds the maze of one seed");
    if (spec->weights > 1)
        return FAIL("a file cannot hold weights; give them when it is searched, or write a .gr");
    WatchedRows watched = {.on_row = on_row};
    threads = threads_worth_using(threads, (uint64_t)spec->width * spec->height);
    if (!output_check(path) || !generate_rows_open(spec, threads, &watched.rows))
        return false;
    const bool is_written = format_write(
        format, path, &(GridRows){spec->width, spec->height, watched_row, &watched, threads},
        nullptr);
    generate_rows_close(&watched.rows);
    return is_written;
}

/* What reading these pixels back would give. A text of blanks has no more than its walls' bounds.
 */
static bool reads_back(const Grid *pixels, const MazeFormat *format, const Maze *maze,
                       bool *keeps_ends) {
    const bool is_blank = format == &text_maze_format;
    Drawing drawing = {.bounds = is_blank ? grid_bounds(pixels, false)
                                          : (Box){0, 0, pixels->width, pixels->height},
                       .has_blank_floor = is_blank};
    Maze read = {};
    Reading reading = {};
    const bool is_same = grid_copy(&drawing.maze.grid, pixels) &&
                         reading_make(&drawing, format->page, &(ReadOptions){}, &read, &reading) &&
                         grid_count_open(&read.grid) == grid_count_open(&maze->grid) &&
                         (!is_blank || strcmp(reading.outside, "none") == 0);
    *keeps_ends = read.has_ends && point_equals(read.ends.start, maze->ends.start) &&
                  point_equals(read.ends.goal, maze->ends.goal);
    maze_free(&read);
    reading_free(&reading);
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

bool export_pixels(const LoadedMaze *loaded, const MazeFormat *format, const char *path,
                   bool *loses_ends) {
    const Maze *maze = &loaded->maze;
    if (maze_is_network(maze) || maze->weights.most > 1)
        return FAIL("only .gr can hold %s", maze->weights.most > 1 ? "weights" : "a graph");
    if (maze->water.words && format != &map_format)
        return FAIL("only .map and .gr can hold a map's water");
    const Grid *as_drawn = &loaded->reading.as_drawn,
               *pixels = format->page != PAGE_EXACT && as_drawn->words ? as_drawn : &maze->grid;
    Grid framed = {};
    bool keeps_ends, is_same = reads_back(pixels, format, maze, &keeps_ends);
    if (!is_same && format == &text_maze_format)
        is_same = reads_back(pixels = &maze->grid, format = &dotted_text_format, maze, &keeps_ends);
    if (!is_same && add_wall(&framed, &maze->grid))
        is_same = reads_back(pixels = &framed, format, maze, &keeps_ends);
    if (!is_same)
        error_set(
            "as a picture, part of this maze would be read as lying outside it; write .map or .gr");
    const GridRows rows = grid_rows(pixels);
    const bool is_written = is_same && format_write(format, path, &rows, &maze->water);
    *loses_ends = maze->has_ends && !keeps_ends;
    grid_free(&framed);
    return is_written;
}
