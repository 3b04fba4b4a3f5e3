#include "kernels/graph/route.h"

#include <string.h>

#include "core/error.h"
#include "core/parallel.h"
#include "kernels/graph/corridor.h"

/* Returns the arc's cost, or UINT64_MAX. */
static uint64_t cheapest_heading(const Graph *graph, uint64_t from, uint64_t to, unsigned *found) {
    const ViewKind view = graph->view;
    unsigned exits = view_exits(view, graph, FORWARD, from);
    uint64_t best = UINT64_MAX;
    for (unsigned heading = 0; heading < (view == VIEW_MOVES ? 8 : 4); heading++) {
        Visit next = view_follow(view, graph, from, heading);
        bool leads_there = exits >> heading & (view_node(view, next.arrival) == to);
        best = lesser_of(best, pick_if(leads_there, next.cost << 3 | heading, UINT64_MAX));
    }
    *found = best & 7;
    return best == UINT64_MAX ? best : best >> 3;
}

uint64_t graph_arc_cost(const Graph *graph, uint64_t from, uint64_t to) {
    if (graph->view != VIEW_NETWORK)
        return cheapest_heading(graph, from, to, &(unsigned){0});
    const Adjacency *forward = &graph->adjacency[FORWARD];
    uint64_t best = UINT64_MAX;
    for (uint32_t i = forward->first_out[from]; i < forward->first_out[from + 1]; i++)
        if (forward->arcs[i].head == to)
            best = lesser_of(best, forward->arcs[i].cost);
    return best;
}

uint64_t graph_path_cost(const Graph *graph, const WordList *path) {
    uint64_t total = 0;
    for (size_t i = 1; i < path->count; i++) {
        uint64_t cost = graph_arc_cost(graph, path->at[i - 1], path->at[i]);
        if (cost == UINT64_MAX)
            return cost;
        total += cost;
    }
    return total;
}

typedef LIST(uint8_t) Headings;

typedef struct {
    const Graph *graph;
    const WordList *path;
    size_t parts;
    Headings *pieces;
    bool broken;
} RouteJob;

static void expand_part(void *context, size_t part) {
    RouteJob *job = context;
    const Graph *graph = job->graph;
    const Grid grid = graph->grid;
    const uint64_t *nodes = job->path->at, arcs = job->path->count - 1;
    Headings piece = {0};
    for (size_t i = part_start(arcs, job->parts, part),
                end = part_start(arcs, job->parts, part + 1);
         i < end; i++) {
        view_prefetch(graph->view, graph, FORWARD, nodes[lesser_of(i + 16, end)]);
        __builtin_prefetch(
            grid.words +
            grid_index(&grid, view_point(graph->view, graph, nodes[lesser_of(i + 8, end)])) / 64);
        unsigned heading;
        if (cheapest_heading(graph, nodes[i], nodes[i + 1], &heading) == UINT64_MAX) {
            __atomic_store_n(&job->broken, true, __ATOMIC_RELAXED);
            break;
        }
        CorridorWalk walk = corridor_walk(graph->view, graph, nodes[i], heading, 0);
        do
            LIST_APPEND(piece, walk.heading);
        while (corridor_step(&grid, &walk));
    }
    job->pieces[part] = piece;
}

bool route_from_path(Route *route, const Graph *graph, const WordList *path, int threads) {
    RouteJob job = {graph, path, threads, ALLOCATE_ZEROED(Headings, threads), false};
    parallel_parts(threads, job.parts, expand_part, &job);
    Headings all = job.pieces[0];
    for (size_t part = 1; part < job.parts; part++) {
        Headings piece = job.pieces[part];
        LIST_RESERVE(all, piece.count);
        if (piece.count > 0)
            memcpy(all.at + all.count, piece.at, piece.count);
        all.count += piece.count;
        free(piece.at);
    }
    free(job.pieces);
    *route = (Route){view_point(graph->view, graph, path->at[0]), all.at, all.count};
    return !job.broken || FAIL("the path has two nodes in a row that no arc joins");
}
