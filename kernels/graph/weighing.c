#include "kernels/graph/weighing.h"

#include "core/parallel.h"
#include "kernels/graph/corridor.h"
#include "kernels/graph/tiles.h"

typedef struct __attribute__((may_alias)) {
    uint32_t cost;
    int32_t offset;
} WideArc;

typedef struct {
    const Graph *graph;
    size_t parts;
    uint64_t total; /* that each part adds to */
} Job;

static uint64_t sum_over_parts(const Graph *graph, int threads, void (*body)(void *, size_t)) {
    Job job = {graph, threads, 0};
    parallel_parts(threads, job.parts, body, &job);
    return job.total;
}

static uint64_t first_port(const Job *job, size_t part) {
    return 4 * part_start(job->graph->node_count, job->parts, part);
}

/* A walk along a corridor. Its pixel is kept in both the forms that a step needs, so that each
 * moves on by one addition. */
typedef struct {
    uint64_t index, end, place, cost;
} Walk;

typedef struct {
    Walk walks[CORRIDORS_AT_ONCE];
    uint32_t going[CORRIDORS_AT_ONCE]; /* four times a walk's number, plus its heading */
} Weighing;

/* A step waits on the one before it, so the walks go side by side. */
static void weigh_all(const Graph *graph, Weighing *weighing, size_t count) {
    const Grid grid = graph->grid;
    const StepWeights weights = graph->weights;
    uint64_t index_steps[4], place_steps[4], to_edges[4];
    for (unsigned heading = 0; heading < 4; heading++) {
        const Point from = {1, 1};
        index_steps[heading] = grid_step(&grid, heading);
        place_steps[heading] = pixel_place(point_step(from, heading)) - pixel_place(from);
        to_edges[heading] = step_place(from, heading) - pixel_place(from);
    }
    for (size_t left; count > 0; count = left) {
        left = 0;
        for (size_t i = 0; i < count; i++) {
            const uint32_t going = weighing->going[i], heading = going % 4;
            Walk *walk = &weighing->walks[going / 4];
            walk->cost += weight_at(weights, walk->place + to_edges[heading]);
            walk->place += place_steps[heading];
            const uint64_t index = walk->index += index_steps[heading];
            weighing->going[left] = going - heading + corridor_onward(&grid, index, heading);
            left += index != walk->end;
        }
    }
}

/* Walks each corridor from its lower port, and writes its cost at both. The far one may be another
 * part's, so the two halves of an arc are read and written apart. Counts the costs too large. */
static void weigh_part(void *context, size_t part) {
    Job *job = context;
    const Graph graph = *job->graph;
    WideArc *const arcs = graph.arcs;
    Weighing weighing;
    for (uint64_t port = first_port(job, part), end = first_port(job, part + 1); port < end;) {
        uint32_t ports[CORRIDORS_AT_ONCE], count = 0;
        for (; port < end && count < CORRIDORS_AT_ONCE; port++) {
            ports[count] = port;
            count += arcs[port].offset > (int32_t)(port % 4);
        }
        for (uint32_t i = 0; i < count; i++) {
            const CorridorWalk walk =
                corridor_walk(VIEW_WIDE, &graph, ports[i] / 4, ports[i] % 4, i);
            weighing.walks[i] = (Walk){grid_index(&graph.grid, walk.at),
                                       grid_index(&graph.grid, walk.end), pixel_place(walk.at), 0};
            weighing.going[i] = 4 * i + walk.heading;
        }
        weigh_all(&graph, &weighing, count);
        for (uint32_t i = 0; i < count; i++) {
            WideArc *arc = &arcs[ports[i]];
            arc->cost = arcs[(ports[i] & ~3U) + arc->offset].cost = weighing.walks[i].cost;
            if (weighing.walks[i].cost > UINT32_MAX)
                __atomic_fetch_add(&job->total, 1, __ATOMIC_RELAXED);
        }
    }
}

bool weigh_corridors(Graph *graph, int threads) {
    return sum_over_parts(graph, threads, weigh_part) == 0;
}

/* Counts each step twice, as a corridor has two arcs. A part's share may wrap; the sum is right. */
static void balance_part(void *context, size_t part) {
    Job *job = context;
    const Grid grid = job->graph->grid;
    const WideArc *arcs = job->graph->arcs;
    const uint64_t *word = grid_row(&grid, (int64_t)part_start(grid.height, job->parts, part)),
                   *last = grid_row(&grid, (int64_t)part_start(grid.height, job->parts, part + 1));
    uint64_t steps = 0, lengths = 0;
    for (; word < last; word++) {
        const Neighbourhood pixels = row_neighbourhood(word, grid.stride);
        steps += __builtin_popcountll(pixels.open & pixels.down) +
                 __builtin_popcountll(pixels.open & pixels.right);
    }
    for (uint64_t port = first_port(job, part), end = first_port(job, part + 1); port < end; port++)
        lengths += arcs[port].cost;
    __atomic_fetch_add(&job->total, 2 * steps - lengths, __ATOMIC_RELAXED);
}

uint64_t steps_outside_arcs(const Graph *graph, int threads) {
    return sum_over_parts(graph, threads, balance_part) / 2;
}
