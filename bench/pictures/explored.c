#include "bench/pictures/pictures.h"
#include "core/parallel.h"

void watch_search(const Solution *solution, void (*on_event)(void *context, SearchEvent event),
                  void *context) {
    Observer observer = {.on_event = on_event, .context = context};
    SearchSetup setup = solution->setup;
    setup.observer = &observer;
    Answer answer = {0};
    void *search = solution->kernel->create(&setup);
    solution->kernel->run(search, graph_node_at(setup.graph, solution->query.start),
                          graph_node_at(setup.graph, solution->query.goal), &answer);
    solution->kernel->destroy(search);
    free(answer.path.at);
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

static void shade(const Shading *shading, Point at, uint8_t ink) {
    __atomic_store_n(&shading->canvas->shades[(size_t)at.y * shading->graph->grid.width + at.x],
                     ink, __ATOMIC_RELAXED);
}

enum { NODES_PER_PART = 1 << 16 };

/* In order of ids, which follows the picture, where the search's own order would leap about it. */
static void shade_part(void *context, size_t part) {
    const Shading *shading = context;
    const Graph *graph = shading->graph;
    const ViewKind view = graph->view;
    const Grid grid = graph->grid;
    for (uint64_t node = part * NODES_PER_PART;
         node < lesser_of((part + 1) * NODES_PER_PART, graph->id_count); node++) {
        const uint8_t ink = shading->inks[node];
        if (!ink)
            continue;
        shade(shading, view_point(view, graph, node), ink);
        for (unsigned exits = view_has_ports(view) ? view_exits(view, graph, FORWARD, node) : 0;
             exits; exits &= exits - 1) {
            uint64_t other =
                view_node(view, view_follow(view, graph, node, __builtin_ctz(exits)).arrival);
            if (other > node || !shading->inks[other])
                continue;
            for (CorridorWalk walk = corridor_walk(graph, node, __builtin_ctz(exits));
                 corridor_step(&grid, &walk);)
                shade(shading, walk.at, ink);
        }
    }
}

void shade_explored(Canvas *canvas, const Solution *solution) {
    const Graph *graph = solution->setup.graph;
    Shading shading = {graph, ALLOCATE_ZEROED(uint8_t, graph->id_count), 0,
                       RAMP_LENGTH / (double)greater_of(solution->answer.settled, 1), canvas};
    watch_search(solution, note_settled, &shading);
    parallel_parts(solution->setup.threads, divide_up(graph->id_count, NODES_PER_PART), shade_part,
                   &shading);
    free(shading.inks);
}
