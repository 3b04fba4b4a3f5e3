#include <dlfcn.h>
#include <signal.h>

#include "api/solver.h"
#include "bench/catalogue.h"
#include "bench/cli/commands.h"
#include "bench/editor/editor.h"
#include "bench/maze_choice.h"
#include "bench/pictures/page.h"
#include "bench/results/json.h"
#include "bench/search_flags.h"
#include "core/error.h"
#include "kernels/search/heuristic.h"

typedef struct {
    TextList kernels, queues;
    GraphLevel level;
    uint64_t port;
    MazeOptions maze;
    SearchOptions search;
} EditOptions;

static const Flag flags[] = {
    {"port", "N", "on 127.0.0.1 (default any free one)", take_whole, FIELD(EditOptions, port),
     .most = UINT16_MAX},
    {"kernel", "NAME|FILE",
     "a search from `list`, or your own file; a second goes beside the first", add_to_list,
     FIELD(EditOptions, kernels)},
    {"queue", "NAME|FILE", "the same for a queue", add_to_list, FIELD(EditOptions, queues)},
    {"graph", "LEVEL", "grid (the default), corner or junction", take_choice,
     FIELD(EditOptions, level), .choices = graph_level_names},
    {},
};

static void declare(Bindings *bindings, void *context) {
    EditOptions *options = context;
    *options = (EditOptions){.level = LEVEL_GRID, .search = DEFAULT_SEARCH_OPTIONS};
    bind_flags(bindings, flags, options);
    bind_flags(bindings, maze_flags, &options->maze);
    bind_search_flags(bindings, &options->search);
}

/* NULL on failure. */
static const char *enter_rival(Editor *editor, PluginKind kind, const char *value) {
    if (!is_plugin(value)) {
        const Kernel *kernel = kind == PLUGIN_SEARCH ? kernel_named(value) : nullptr;
        const QueueType *type = kind == PLUGIN_QUEUE ? queue_type_named(value) : nullptr;
        return kernel ? kernel->name : type ? type->name : nullptr;
    }
    LIST_APPEND(editor->plugins, (Plugin){});
    Plugin *plugin = &editor->plugins.at[editor->plugins.count - 1];
    if (!plugin_build(plugin, kind, value, false))
        return nullptr;
    for (const Plugin *other = editor->plugins.at; other < plugin; other++)
        if (other->kind == kind && strcmp(other->name, plugin->name) == 0) {
            error_set("two files are named %s; tell them apart with FILE:name=NAME", plugin->name);
            return nullptr;
        }
    return plugin->name;
}

static bool enter_rivals(Editor *editor, PluginKind kind, const TextList *values, json_t *names) {
    for (size_t i = 0; i < values->count; i++) {
        const char *name = enter_rival(editor, kind, values->at[i]);
        if (!name)
            return false;
        json_array_append_new(names, json_string(name));
    }
    return true;
}

/* The first and the last open pixel, which the user can then drag. */
static bool give_any_ends(Maze *maze) {
    const Grid *grid = &maze->grid;
    for (uint32_t i = 0, found = 0; !maze->has_ends && i < grid_area(grid); i++) {
        const Point at = {i % grid->width, i / grid->width};
        if (grid_is_open(grid, at))
            maze->ends = (Query){found++ ? maze->ends.start : at, at};
    }
    return grid_is_open(grid, maze->ends.start) || FAIL("the maze is all wall");
}

static bool load_first_drawing(const char *source, const MazeOptions *options, json_t *data) {
    MazeSpec spec = spec_default();
    if (names_a_spec(source) &&
        !(spec_parse(source, &spec) && page_check_size(spec.width, spec.height)))
        return false;
    LoadedMaze loaded;
    Maze *maze = &loaded.maze;
    const bool is_drawable =
        load_as_told(source, options, 1, &loaded) &&
        (maze_is_two_way(maze) || FAIL("a graph, or a map with water, cannot be edited")) &&
        page_check_size(maze->grid.width, maze->grid.height) && give_any_ends(maze);
    if (is_drawable) {
        json_object_set_new(data, "maze", page_maze(&maze->grid, maze->ends));
        set_count(data, "weights", maze->weights.most);
        if (maze->weights.most > 1 && spec.seed != 1)
            tell("note: a drawing has the weights of seed 1, as the file that it is saved to will");
    }
    loaded_maze_free(&loaded);
    return is_drawable;
}

static bool set_up(Editor *editor, const char *source, const EditOptions *options) {
    json_t *data = editor->data;
    set_text(data, "title", source ? path_base_name(source) : "a new maze");
    set_text(data, "graph", graph_level_names[options->level]);
    set_text(data, "heuristic", heuristic_names[options->search.heuristic]);
    set_count(data, "moves", greater_of(options->maze.moves, 4));
    set_count(data, "weights", greater_of(options->maze.weights, 1));
    set_count(data, "mostPixels", PAGE_MOST_PIXELS);
    if ((source && !load_first_drawing(source, &options->maze, data)) ||
        !enter_rivals(editor, PLUGIN_SEARCH, &options->kernels,
                      member_of(data, "chosenKernels", json_array)) ||
        !enter_rivals(editor, PLUGIN_QUEUE, &options->queues,
                      member_of(data, "chosenQueues", json_array)))
        return false;
    editor_list_choices(editor);
    return true;
}

static void serve(Editor *editor, unsigned port) {
    char *path = shared_path("../../lib/mazebench/libhttp.so");
    void *library = dlopen(path, RTLD_NOW);
    free(path);
    HttpServe *serve_http = library ? (HttpServe *)dlsym(library, "http_serve") : nullptr;
    if (!serve_http) {
        error_set("%s", dlerror());
        return;
    }
    signal(SIGPIPE, SIG_IGN); /* the browser may leave in the middle of an answer */
    tell("open this address in a browser, and press Ctrl+C here when you are done");
    serve_http(port, editor_answer, editor);
    error_set("cannot serve on port %u: %m", port);
}

static Status run(const Invocation *call, const void *context) {
    const EditOptions *options = context;
    Editor editor = {json_object(), .options = options->search};
    if (set_up(&editor, call->arguments.count ? call->arguments.at[0] : nullptr, options))
        serve(&editor, options->port);
    for (size_t i = 0; i < editor.plugins.count; i++)
        plugin_free(&editor.plugins.at[i]);
    free(editor.plugins.at);
    json_decref(editor.data);
    return refuse();
}

const Command edit_command = {.name = "edit",
                              .usage = "[MAZE]",
                              .summary = "draw a maze in a browser, and watch a search answer",
                              .most_arguments = 1,
                              .options_size = sizeof(EditOptions),
                              .declare = declare,
                              .run = run};
