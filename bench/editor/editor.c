#include "bench/editor/editor.h"

#include <unistd.h>

#include "api/load.h"
#include "bench/catalogue.h"
#include "bench/pictures/page.h"
#include "bench/results/json.h"
#include "core/error.h"
#include "kernels/search/heuristic.h"

static void offer_kernel(json_t *data, const Kernel *kernel) {
    json_array_append_new(member_of(data, "kernels", json_array),
                          json_pack("{s:s, s:s?, s:b, s:b, s:b, s:i}", "name", kernel->name,
                                    "summary", kernel->summary, "takesQueue",
                                    kernel->default_queue != nullptr, "isInformed",
                                    kernel->is_informed, "needsGrid", kernel->needs_bitmap,
                                    "needsMoves", kernel->needs_moves));
}

static void offer_name(json_t *data, const char *list, const char *name) {
    json_array_append_new(member_of(data, list, json_array), json_string(name));
}

void editor_list_choices(Editor *editor) {
    json_t *data = editor->data;
    offer_name(data, "queues", "default");
    for (const Plugin *plugin = editor->plugins.at;
         plugin < editor->plugins.at + editor->plugins.count; plugin++)
        if (plugin->kind == PLUGIN_SEARCH)
            offer_kernel(data, &plugin->outline);
        else
            offer_name(data, "queues", plugin->name);
    for (const Kernel *const *kernel = all_kernels(); *kernel; kernel++)
        offer_kernel(data, *kernel);
    for (const QueueType *const *type = queue_types; *type; type++)
        offer_name(data, "queues", (*type)->name);
    for (const char *const *name = heuristic_names; *name; name++)
        offer_name(data, "heuristics", *name);
    for (const char *const *name = graph_level_names; *name; name++)
        offer_name(data, "graphs", *name);
    for (const Generator *const *generator = generators; *generator; generator++)
        offer_name(data, "generators", (*generator)->name);
}

static bool generate(json_t *request, FILE *stream) {
    const char *text = text_in(request, "spec");
    MazeSpec spec;
    LoadedMaze loaded = {};
    const bool is_made = spec_parse(text, &spec) && page_check_size(spec.width, spec.height) &&
                         load_spec(text, &(MazeOptions){}, 1, &loaded);
    if (is_made) {
        json_t *maze = page_maze(&loaded.maze.grid, loaded.maze.ends);
        json_dumpf(maze, stream, JSON_COMPACT);
        json_decref(maze);
    }
    loaded_maze_free(&loaded);
    return is_made;
}

/* In place of whatever was written. */
static HttpReply explain(unsigned status, FILE *stream) {
    if (fseek(stream, 0, SEEK_SET) == 0 && ftruncate(fileno(stream), 0) == 0)
        fputs(error_message(), stream);
    return (HttpReply){status, "text/plain; charset=utf-8"};
}

static bool asks_for(const HttpRequest *request, const char *method, const char *path) {
    return strcmp(request->method, method) == 0 && strcmp(request->path, path) == 0;
}

HttpReply editor_answer(void *context, const HttpRequest *request, FILE *stream) {
    enum { OK = 200, BAD_REQUEST = 400, NOT_FOUND = 404, SERVER_ERROR = 500 };
    const Editor *editor = context;
    if (asks_for(request, "GET", "/"))
        return page_write(editor->data, stream) ? (HttpReply){OK, "text/html; charset=utf-8"}
                                                : explain(SERVER_ERROR, stream);
    const bool searches = asks_for(request, "POST", "/search");
    if (!searches && !asks_for(request, "POST", "/generate")) {
        error_set("there is no such page");
        return explain(NOT_FOUND, stream);
    }
    json_t *body = json_loadb(request->body, request->body_bytes, 0, nullptr);
    const bool is_done = !body      ? FAIL("the request is not JSON")
                         : searches ? editor_search(editor, body, stream)
                                    : generate(body, stream);
    json_decref(body);
    return is_done ? (HttpReply){OK, searches ? "application/octet-stream" : "application/json"}
                   : explain(BAD_REQUEST, stream);
}
