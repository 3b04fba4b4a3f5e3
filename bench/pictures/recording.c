#include "bench/pictures/recording.h"

#include "bench/results/json.h"
#include "kernels/verify/path.h"

enum { MOST_STAYS = 600000 };
#define NEVER UINT32_MAX

Recording recording_create(const Graph *graph) {
    Recording recording = {graph, .latest = ALLOCATE_ZEROED(uint32_t, 2 * grid_area(&graph->grid))};
    LIST_RESERVE(recording.stays, MOST_STAYS); /* growing would touch every page twice */
    return recording;
}

void recording_free(Recording *recording) {
    free(recording->stays.at);
    free(recording->latest);
}

static uint32_t pixel_number(const Graph *graph, Point at) {
    return at.y * graph->grid.width + at.x;
}

static void restart(Recording *recording) {
    for (; recording->restarted_at < recording->stays.count; recording->restarted_at++) {
        Stay *stay = &recording->stays.at[recording->restarted_at];
        stay->gone = lesser_of(stay->gone, recording->steps + 1);
        recording->latest[stay->place] = 0;
    }
}

void recording_note(void *context, SearchEvent event) {
    Recording *recording = context;
    const Graph *graph = recording->graph;
    if ((recording->is_cut |= recording->stays.count == MOST_STAYS))
        return;
    if (event.kind == EVENT_RESTART) {
        restart(recording);
        return;
    }
    const bool settles = event.kind == EVENT_SETTLE;
    recording->steps += settles;
    const Stay stay = {
        .key = (double)(int64_t)event.key,
        .cost = (double)(int64_t)event.cost,
        .estimate = (double)event.estimate,
        .place = 2 * pixel_number(graph, view_point(graph->view, graph, event.node)) + event.side,
        .opened = recording->steps,
        .settled = settles ? recording->steps : NEVER,
        .gone = NEVER};
    uint32_t *latest = &recording->latest[stay.place];
    Stay *before = *latest ? &recording->stays.at[*latest - 1] : nullptr;
    if (before && !settles && (before->settled != NEVER || stay.key >= before->key))
        return;
    if (before && settles && before->settled == NEVER && before->key == stay.key &&
        before->cost == stay.cost) {
        before->settled = stay.settled;
        return;
    }
    if (before)
        before->gone = recording->steps;
    *latest = 1 + recording->stays.count;
    LIST_APPEND(recording->stays, stay);
}

static json_t *describe(const Recording *recording, const Solution *solution, const char *fault) {
    const SearchSetup *setup = &solution->searcher->setup;
    const Graph *graph = setup->graph;
    const bool has_path = solution->answer->outcome == OUTCOME_FOUND && !fault;
    json_t *header = json_object();
    set_text(header, "kernel", setup->kernel->name);
    set_text(header, "graph", graph_level_names[graph->level]);
    set_text(header, "outcome", outcome_names[solution->answer->outcome]);
    set_text(header, "fault", fault);
    set_flag(header, "isOptimal", kernel_is_optimal(setup));
    set_flag(header, "isPeer", setup->kernel->peer_of != nullptr);
    set_flag(header, "isCut", recording->is_cut);
    set_real(header, "length", shown_length(graph->maze, solution->answer, &solution->route));
    set_count(header, "unit", graph->maze->diagonals ? OCTILE_STRAIGHT_COST : 1);
    set_count(header, "settled", solution->answer->settled);
    set_count(header, "steps", recording->steps);
    set_count(header, "stays", recording->stays.count);
    set_count(header, "pathPixels", has_path ? solution->route.steps + 1 : 0);
    set_count(header, "nodes", graph->node_count);
    return header;
}

/* The length of a JSON header, and the header, padded to eight bytes. Then the stays, the path's
 * pixels, and unless it is the grid graph, its nodes' pixels. */
void recording_write(const Recording *recording, const Solution *solution, const char *fault,
                     FILE *stream) {
    const Graph *graph = recording->graph;
    json_t *header = describe(recording, solution, fault);
    char *text = json_dumps(header, JSON_COMPACT);
    const uint64_t length = divide_up(strlen(text), 8) * 8;
    fwrite(&length, sizeof length, 1, stream);
    fprintf(stream, "%-*s", (int)length, text);
    LIST(uint32_t) pixels = {};
    LIST_RESERVE(pixels, 1);
    Point at = solution->route.start;
    for (uint64_t i = 0, count = (uint64_t)number_in(header, "pathPixels"); i < count; i++) {
        at = i > 0 ? point_step(at, solution->route.headings[i - 1]) : at;
        LIST_APPEND(pixels, pixel_number(graph, at));
    }
    for (NodeId node = 0; graph->level != LEVEL_GRID && node < graph->id_count; node++)
        if (graph_has_node(graph, node))
            LIST_APPEND(pixels, pixel_number(graph, view_point(graph->view, graph, node)));
    fwrite(recording->stays.at, sizeof(Stay), recording->stays.count, stream);
    fwrite(pixels.at, sizeof(uint32_t), pixels.count, stream);
    free(pixels.at);
    free(text);
    json_decref(header);
}
