#include "kernels/search/heuristic.h"

#include <math.h>

const char *const heuristic_names[] = {"default", "manhattan",  "euclidean", "octile",
                                       "zero",    "line-probe", nullptr};

static HeuristicKind native_kind(const Graph *graph) {
    return graph->view == VIEW_NETWORK ? HEURISTIC_EUCLIDEAN
           : graph->maze->diagonals    ? HEURISTIC_OCTILE
                                       : HEURISTIC_MANHATTAN;
}

static HeuristicKind kind_of(const SearchSetup *setup) {
    return setup->options.heuristic == HEURISTIC_DEFAULT ? native_kind(setup->graph)
                                                         : setup->options.heuristic;
}

static double weight_of(const SearchSetup *setup) {
    return setup->options.heuristic_weight > 0 ? setup->options.heuristic_weight : 1;
}

bool heuristic_is_native(const SearchSetup *setup) {
    return kind_of(setup) == native_kind(setup->graph) && weight_of(setup) == 1;
}

bool heuristic_is_consistent(const SearchSetup *setup) {
    static const int size_rank[] = {[HEURISTIC_EUCLIDEAN] = 1,
                                    [HEURISTIC_OCTILE] = 2,
                                    [HEURISTIC_MANHATTAN] = 3,
                                    [HEURISTIC_LINE_PROBE] = 4};
    HeuristicKind kind = kind_of(setup);
    return kind == HEURISTIC_ZERO ||
           (weight_of(setup) <= 1 && size_rank[kind] <= size_rank[native_kind(setup->graph)]);
}

static bool probe_hits_wall(const SearchSetup *setup, NodePosition from, NodePosition to) {
    uint64_t bits = random_at(random_stream(setup->options.seed, STREAM_SEARCH),
                              (uint64_t)from.y << 32 | (uint32_t)from.x);
    double share = (double)(bits >> 11) * 0x1p-53;
    Point probe = {from.x + llround(share * (double)(to.x - from.x)),
                   from.y + llround(share * (double)(to.y - from.y))};
    return setup->graph->view != VIEW_NETWORK && !grid_is_open(&setup->graph->grid, probe);
}

uint64_t heuristic_estimate(const SearchSetup *setup, NodePosition from, NodePosition to) {
    const Graph *graph = setup->graph;
    HeuristicKind kind = kind_of(setup);
    double dx = (double)gap_between(from.x, to.x), dy = (double)gap_between(from.y, to.y),
           estimate = 0;
    double unit = graph->view == VIEW_NETWORK ? graph->cost_per_distance
                  : graph->maze->diagonals    ? OCTILE_STRAIGHT_COST
                                              : 1;
    if (kind == native_kind(graph) || kind == HEURISTIC_LINE_PROBE)
        estimate = (double)view_estimate(graph->view, graph, from, to);
    else if (kind == HEURISTIC_MANHATTAN)
        estimate = unit * (dx + dy);
    else if (kind == HEURISTIC_OCTILE)
        estimate = unit * (fmax(dx, dy) + (M_SQRT2 - 1) * fmin(dx, dy));
    else if (kind == HEURISTIC_EUCLIDEAN)
        estimate = unit * sqrt(dx * dx + dy * dy);
    if (kind == HEURISTIC_LINE_PROBE && probe_hits_wall(setup, from, to))
        estimate *= 1.5;
    /* Rounding must never let an estimate change by more than a step costs. */
    bool is_exact = kind == native_kind(graph) && weight_of(setup) == floor(weight_of(setup));
    return (uint64_t)fmin(estimate * weight_of(setup) * (is_exact ? 1 : 1 - 1e-7), 0x1p60);
}
