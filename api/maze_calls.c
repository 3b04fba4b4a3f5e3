/* The mazes of mazebench.h. */
#include "api/call.h"
#include "api/export.h"
#include "core/error.h"
#include "core/parallel.h"

/* One maze in the making. */
typedef struct {
    Call call;
    MazeOptions options;
    int threads;
    LoadedMaze loaded;
} Making;

static bool begin(Making *making, const void *source, const MazebenchMazeOptions *options) {
    const MazebenchMazeOptions given = options ? *options : (MazebenchMazeOptions){};
    *making = (Making){call_begin(),
                       {{.invert = given.invert, .outside = (OutsideChoice)given.outside},
                        given.weights,
                        given.diagonals ? 8 : 4},
                       .threads = given.threads};
    if (!source)
        return FAIL("the source of the maze is NULL");
    if ((unsigned)given.outside > MAZEBENCH_OUTSIDE_OPEN)
        return FAIL("%d is no choice of outside", (int)given.outside);
    char *walls = making->options.read.walls;
    const size_t room = sizeof making->options.read.walls;
    if (given.walls && (size_t)snprintf(walls, room, "%s", given.walls) >= room)
        return FAIL("the walls' characters may take %zu bytes", room - 1);
    if (given.weights > MOST_WEIGHT)
        return FAIL("weights must be at most %d", MOST_WEIGHT);
    if (!call_take_threads(&making->threads))
        return false;
    making->threads = making->threads ? making->threads : parallel_default_threads();
    return true;
}

static MazebenchStatus finish(Making *making, bool is_made, MazebenchMaze **maze) {
    free(making->loaded.file.at);
    making->loaded.file = (Bytes){};
    *maze = is_made ? ALLOCATE(LoadedMaze, 1) : nullptr;
    if (is_made)
        **maze = making->loaded;
    else
        loaded_maze_free(&making->loaded);
    return call_end(making->call, is_made);
}

MazebenchStatus mazebench_maze_generate(const char *spec, const MazebenchMazeOptions *options,
                                        MazebenchMaze **maze) {
    Making making;
    const bool is_made = begin(&making, spec, options) &&
                         load_spec(spec, &making.options, making.threads, &making.loaded);
    return finish(&making, is_made, maze);
}

MazebenchStatus mazebench_maze_load(const char *path, const MazebenchMazeOptions *options,
                                    MazebenchMaze **maze) {
    Making making;
    const bool is_made =
        begin(&making, path, options) && load_file(path, &making.options, &making.loaded);
    return finish(&making, is_made, maze);
}

MazebenchStatus mazebench_maze_wrap(const uint8_t *walls, uint32_t width, uint32_t height,
                                    const MazebenchMazeOptions *options, MazebenchMaze **maze) {
    Making making;
    const bool is_made = begin(&making, walls, options) &&
                         load_cells(walls, width, height, &making.options, &making.loaded);
    return finish(&making, is_made, maze);
}

void mazebench_maze_size(const MazebenchMaze *maze, uint32_t *width, uint32_t *height) {
    *width = maze_is_network(&maze->maze) ? maze->maze.network.node_count : maze->maze.grid.width;
    *height = maze->maze.grid.height;
}

bool mazebench_maze_is_open(const MazebenchMaze *maze, MazebenchPoint point) {
    if (maze_is_network(&maze->maze))
        return point.x - maze->maze.network.first_id < maze->maze.network.node_count &&
               point.y == 0;
    return grid_is_open(&maze->maze.grid, (Point){point.x, point.y});
}

MazebenchStatus mazebench_maze_ends(const MazebenchMaze *maze, MazebenchPoint *start,
                                    MazebenchPoint *goal) {
    const Query ends = maze->maze.ends;
    if (!maze->maze.has_ends) {
        error_set("the maze does not show its start and its goal");
        return MAZEBENCH_REFUSED;
    }
    *start = (MazebenchPoint){ends.start.x, ends.start.y};
    *goal = (MazebenchPoint){ends.goal.x, ends.goal.y};
    return MAZEBENCH_OK;
}

static bool save(const LoadedMaze *loaded, const char *path) {
    if (!path)
        return FAIL("the path is NULL");
    if (names_a_graph(path))
        return export_graph(&loaded->maze, &(GraphExport){path, .threads = 1}, &(ExportedGraph){});
    const MazeFormat *format = format_of_ending(path);
    if (!format)
        return FAIL("%s .gr", error_message());
    return export_pixels(loaded, format, path, &(bool){false});
}

MazebenchStatus mazebench_maze_save(const MazebenchMaze *maze, const char *path) {
    const Call call = call_begin();
    return call_end(call, save(maze, path));
}

void mazebench_maze_free(MazebenchMaze *maze) {
    if (maze)
        loaded_maze_free(maze);
    free(maze);
}
