#include "bench/pictures/pictures.h"
#include "bench/system.h"
#include "core/parallel.h"
#include "kernels/graph/corridor.h"

void watch_search(const Solution *solution, void (*on_event)(void *context, SearchEvent event),
                  void *context) {
    Observer observer = {.on_event = on_event, .context = context};
    const int diverted = divert_standard_output();
    Searcher searcher = searcher_beside(solution->searcher, &observer);
    searcher_query(&searcher, solution->query);
    searcher_close(&searcher);
    restore_standard_output(diverted);
}

typedef struct {
    const Graph *graph;
    uint8_t *inks; /* by node */
    uint64_t settled;
    double ink_per_node;
    Canvas *canvas;
} Shading;

static void note_settled(void *context, SearchEvent event) {
    Shading *shading = context;
    if (event.kind != EVENT_SETTLE)
        return;
    uint64_t step =
        lesser_of((uint64_t)(shading->ink_per_node * (double)shading->settled++), RAMP_LENGTH - 1);
    if (!shading->inks[event.node])
        shading->inks[event.node] = (event.side == FORWARD ? INK_FORWARD : INK_BACKWARD) + step;
}

typedef struct {
    uint8_t *inks;
    size_t width;
} Sheet;

static inline void shade(const Sheet *sheet, Point at, uint8_t ink) {
    sheet->inks[at.y * sheet->width + at.x] = ink;
}

static inline void shade_step(void *sheet, CorridorWalk walk) {
    shade(sheet, walk.at, walk.tag);
}

enum { NODES_PER_PART = 1 << 16 };

/* In order of ids, which follows the picture, where the search's own order would leap about it. A
 * corridor is shaded from its later end, so each pixel has one writer. */
static void shade_part(void *context, size_t part) {
    const Shading *shading = context;
    const Graph graph = *shading->graph;
    const ViewKind view = graph.view;
    Sheet sheet = {shading->canvas->shades, graph.grid.width};
    CorridorWalk walks[CORRIDORS_AT_ONCE + 4];
    const uint64_t end = lesser_of((part + 1) * NODES_PER_PART, graph.id_count);
    for (NodeId node = part * NODES_PER_PART; node < end;) {
        size_t count = 0;
        for (; node < end && count < CORRIDORS_AT_ONCE; node++) {
            const uint8_t ink = shading->inks[node];
            if (!ink)
                continue;
            shade(&sheet, view_point(view, &graph, node), ink);
            for (unsigned heading = 0; view_has_ports(view) && heading < 4; heading++) {
                const Visit arc = view_follow(view, &graph, node, heading);
                const NodeId other = view_node(view, arc.arrival);
                walks[count] = corridor_walk(view, &graph, node, heading, ink);
                count += (arc.cost > 0) & (other <= node) & (shading->inks[other] != 0);
            }
        }
        corridors_walk_all(graph.grid, walks, count, shade_step, &sheet);
    }
}

void shade_explored(Canvas *canvas, const Solution *solution) {
    const Graph *graph = solution->searcher->setup.graph;
    Shading shading = {graph, ALLOCATE_ZEROED(uint8_t, graph->id_count), 0,
                       RAMP_LENGTH / (double)greater_of(solution->answer->settled, 1), canvas};
    watch_search(solution, note_settled, &shading);
    parallel_parts(solution->searcher->setup.threads, divide_up(graph->id_count, NODES_PER_PART),
                   shade_part, &shading);
    free(shading.inks);
}
