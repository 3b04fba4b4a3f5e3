#include "kernels/graph/route.h"

#include <string.h>

#include "core/error.h"
#include "core/parallel.h"
#include "kernels/graph/corridor.h"

/* Returns the arc's cost, or UINT64_MAX. */
static uint64_t cheapest_heading(const Graph *graph, NodeId from, NodeId to, unsigned *found) {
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

uint64_t graph_arc_cost(const Graph *graph, NodeId from, NodeId to) {
    if (graph->view != VIEW_NETWORK)
        return cheapest_heading(graph, from, to, &(unsigned){});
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

static void append_walk(Headings *headings, const Grid *grid, CorridorWalk walk) {
    do
        LIST_APPEND(*headings, walk.heading);
    while (corridor_step(grid, &walk));
}

static bool append_arcs(Headings *headings, const Graph *graph, const NodeId *nodes, size_t arcs) {
    const Grid grid = graph->grid;
    for (size_t i = 0; i < arcs; i++) {
        view_prefetch(graph->view, graph, FORWARD, nodes[lesser_of(i + 16, arcs)]);
        __builtin_prefetch(
            grid.words +
            grid_index(&grid, view_point(graph->view, graph, nodes[lesser_of(i + 8, arcs)])) / 64);
        unsigned heading;
        if (cheapest_heading(graph, nodes[i], nodes[i + 1], &heading) == UINT64_MAX)
            return false;
        append_walk(headings, &grid, corridor_walk(graph->view, graph, nodes[i], heading, 0));
    }
    return true;
}

static bool append_runs(Headings *headings, const Grid *grid, const NodeId *nodes, size_t runs) {
    static const uint8_t heading_by_signs[3][3] = {
        {HEADING_UP_LEFT, HEADING_UP, HEADING_UP_RIGHT},
        {HEADING_LEFT, 0, HEADING_RIGHT},
        {HEADING_DOWN_LEFT, HEADING_DOWN, HEADING_DOWN_RIGHT}};
    Point from = grid_point(grid, nodes[0]);
    for (size_t i = 1; i <= runs; i++) {
        const Point to = grid_point(grid, nodes[i]);
        const uint64_t dx = gap_between(from.x, to.x), dy = gap_between(from.y, to.y),
                       steps = greater_of(dx, dy);
        if (dx > 0 && dy > 0 && dx != dy)
            return false;
        LIST_RESERVE(*headings, steps);
        memset(headings->at + headings->count,
               heading_by_signs[(to.y >= from.y) + (to.y > from.y)]
                               [(to.x >= from.x) + (to.x > from.x)],
               steps);
        headings->count += steps;
        from = to;
    }
    return true;
}

static void expand_part(void *context, size_t part) {
    RouteJob *job = context;
    const Graph *graph = job->graph;
    const size_t first = part_start(job->path->count - 1, job->parts, part),
                 arcs = part_start(job->path->count - 1, job->parts, part + 1) - first;
    Headings piece = job->pieces[part];
    if (!(view_has_ports(graph->view)
              ? append_arcs(&piece, graph, job->path->at + first, arcs)
              : append_runs(&piece, &graph->grid, job->path->at + first, arcs)))
        __atomic_store_n(&job->broken, true, __ATOMIC_RELAXED);
    job->pieces[part] = piece;
}

static bool append_path(Headings *all, const Graph *graph, const WordList *path, int threads) {
    RouteJob job = {graph, path, threads, ALLOCATE_ZEROED(Headings, threads), false};
    job.pieces[0] = *all;
    parallel_parts(threads, job.parts, expand_part, &job);
    *all = job.pieces[0];
    for (size_t part = 1; part < job.parts; part++) {
        Headings piece = job.pieces[part];
        LIST_RESERVE(*all, piece.count);
        if (piece.count > 0)
            memcpy(all->at + all->count, piece.at, piece.count);
        all->count += piece.count;
        free(piece.at);
    }
    free(job.pieces);
    return !job.broken;
}

static void append_leg(Headings *headings, const Graph *graph, Point from, unsigned heading,
                       Point to) {
    if (!point_equals(from, to))
        append_walk(headings, &graph->grid, (CorridorWalk){from, to, heading, 0});
}

bool route_from_path(Route *route, const Graph *graph, const AttachedQuery *query,
                     const WordList *path, int threads) {
    const Point start = query->start.point, goal = query->goal.point;
    Headings all = {};
    bool is_joined = true;
    if (path->count == 0) {
        append_leg(&all, graph, start, query->direct_heading, goal);
    } else {
        const Anchor *first = terminal_anchor_at(&query->start, path->at[0]),
                     *last = terminal_anchor_at(&query->goal, path->at[path->count - 1]);
        assert(first && last);
        append_leg(&all, graph, start, first->away, view_point(graph->view, graph, first->node));
        is_joined = append_path(&all, graph, path, threads);
        append_leg(&all, graph, view_point(graph->view, graph, last->node), last->back, goal);
    }
    *route = (Route){start, all.at, all.count};
    return is_joined || FAIL("the path has two nodes in a row that no arc joins");
}
