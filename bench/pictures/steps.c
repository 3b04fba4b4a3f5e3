/* Fills the template steps.html with the events of one run. */
#include "bench/pictures/pictures.h"
#include "bench/results/json.h"
#include "bench/system.h"
#include "core/error.h"
#include "kernels/search/kernels.h"

enum { MOST_PIXELS = 256 * 256, MOST_EVENTS = 400000 };

bool steps_check_size(const Maze *maze) {
    return grid_area(&maze->grid) <= MOST_PIXELS ||
           FAIL("--steps is for small mazes, of at most %d pixels; this one is %u x %u",
                MOST_PIXELS, maze->grid.width, maze->grid.height);
}

typedef struct {
    const Graph *graph;
    json_t *events;
    uint64_t count;
} Recording;

static json_int_t pixel_number(const Graph *graph, Point at) {
    return (json_int_t)at.y * graph->grid.width + at.x;
}

static void record(void *context, SearchEvent event) {
    Recording *recording = context;
    const Graph *graph = recording->graph;
    if (recording->count++ < MOST_EVENTS)
        json_array_append_new(
            recording->events,
            json_pack("[iiIIII]", event.kind, event.side,
                      pixel_number(graph, view_point(graph->view, graph, event.node)),
                      (json_int_t)event.key, (json_int_t)event.cost, (json_int_t)event.estimate));
}

static json_t *describe(const Solution *solution, const char *title) {
    const Graph *graph = solution->searcher->setup.graph;
    const Grid *grid = &graph->grid;
    Recording recording = {graph, json_array(), 0};
    watch_search(solution, record, &recording);
    char *cells = ALLOCATE(char, grid_area(grid));
    for (uint32_t i = 0; i < grid_area(grid); i++) {
        Point at = {i % grid->width, i / grid->width};
        cells[i] = (char)(!grid_is_open(grid, at) ? '#' : graph_is_node(graph, at) ? 'o' : ' ');
    }
    json_t *path = json_array();
    Point at = solution->route.start;
    for (uint64_t i = 0; solution->answer->outcome == OUTCOME_FOUND && i <= solution->route.steps;
         i++) {
        json_array_append_new(path, json_integer(pixel_number(graph, at)));
        at = i < solution->route.steps ? point_step(at, solution->route.headings[i]) : at;
    }
    json_t *run =
        json_pack("{s:o, s:s, s:s, s:s, s:i, s:s%, s:I, s:I, s:i, s:o, s:o, s:b}", "title",
                  json_of_text(title), "kernel", solution->searcher->setup.kernel->name, "graph",
                  graph_level_names[graph->level], "outcome",
                  outcome_names[solution->answer->outcome], "width", grid->width, "cells", cells,
                  (size_t)grid_area(grid), "start", pixel_number(graph, solution->query.start),
                  "goal", pixel_number(graph, solution->query.goal), "unit",
                  graph->maze->diagonals ? OCTILE_STRAIGHT_COST : 1, "path", path, "events",
                  recording.events, "isCut", recording.count > MOST_EVENTS);
    free(cells);
    return run;
}

/* No '<' may reach the page, where a file's name could close the script. */
static int write_escaped(const char *text, size_t length, void *stream) {
    for (size_t i = 0; i < length; i++)
        text[i] == '<' ? fputs("\\u003c", stream) : fputc(text[i], stream);
    return 0;
}

static bool fill_template(const char *template, json_t *run, const char *path) {
    static const char slot[] = "RECORDED_RUN";
    const char *gap = strstr(template, slot);
    if (!gap)
        return FAIL("the template steps.html is damaged");
    Output output;
    if (!output_open(&output, path))
        return false;
    fwrite(template, 1, gap - template, output.stream);
    json_dump_callback(run, write_escaped, output.stream, JSON_COMPACT);
    fputs(gap + strlen(slot), output.stream);
    return output_close(&output, true);
}

bool steps_write_page(const Solution *solution, const char *title, const char *path) {
    Bytes template;
    char *template_path = shared_path("steps.html");
    const bool is_read = file_read(template_path, &template);
    free(template_path);
    if (!is_read)
        return false;
    json_t *run = describe(solution, title);
    const bool is_written = fill_template(template.at, run, path);
    json_decref(run);
    free(template.at);
    return is_written;
}
