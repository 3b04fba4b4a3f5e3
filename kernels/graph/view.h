/* How a search walks a graph. Valid C23 and C++23.
 *
 * Each function takes the view first. A hot loop passes a constant, so that only its own view's
 * code is left; other callers pass `graph->view`.
 *
 * An arrival is a node together with the way back from it, and is what a search queues. A mark
 * is a byte for each node: 0 until the node is settled, and then 1 + the heading back. A network
 * node can have any number of arcs, so its arrival holds its parent's id instead.
 */
#pragma once

#include <mazebench/search.h>

#include "kernels/graph/graph.h"

typedef enum { FORWARD, BACKWARD } Direction;

typedef uint64_t Arrival;

/* An arrival, and what it costs to get there. */
typedef struct {
    uint64_t cost;
    Arrival arrival;
} Visit;

typedef LIST(Visit) Visits;

ALWAYS_INLINE bool view_has_ports(ViewKind view) {
    return view == VIEW_PACKED || view == VIEW_WIDE;
}

ALWAYS_INLINE unsigned view_back_bits(ViewKind view) {
    return view == VIEW_NETWORK ? 32 : view == VIEW_MOVES ? 3 : 2;
}

ALWAYS_INLINE Arrival view_arrival(ViewKind view, NodeId node, uint64_t back) {
    return node << view_back_bits(view) | back;
}

ALWAYS_INLINE NodeId view_node(ViewKind view, Arrival arrival) {
    return (view_has_ports(view) ? (uint32_t)arrival : arrival) >>
           view_back_bits(view); /* visits.h */
}

ALWAYS_INLINE uint64_t view_back(ViewKind view, Arrival arrival) {
    return arrival & bitmap_word_below(view_back_bits(view));
}

ALWAYS_INLINE uint8_t view_mark(ViewKind view, Arrival arrival) {
    return (uint8_t)(view == VIEW_NETWORK ? 1 : 1 + view_back(view, arrival));
}

ALWAYS_INLINE Point view_point(ViewKind view, const Graph *graph, NodeId node) {
    Point point = {(uint32_t)node, 0};
    if (view_has_ports(view)) {
        uint64_t position = view == VIEW_WIDE ? ((const uint64_t *)graph->positions)[node]
                                              : ((const uint32_t *)graph->positions)[node];
        point.y = (uint32_t)(position >> graph->x_bits);
        point.x = (uint32_t)(position - ((uint64_t)point.y << graph->x_bits));
    } else if (view != VIEW_NETWORK) {
        point = grid_point(&graph->grid, node);
    }
    return point;
}

/* The arc that leaves a node at a heading, whether or not it is open. Not for networks. */
ALWAYS_INLINE Visit view_follow(ViewKind view, const Graph *graph, NodeId node, unsigned heading) {
    Visit next;
    if (view == VIEW_PACKED) {
        int32_t arc = ((const int32_t *)graph->arcs)[4 * node + heading];
        next.cost = arc & ((1 << PACKED_COST_BITS) - 1);
        next.arrival = 4 * node + (arc >> PACKED_COST_BITS);
    } else if (view == VIEW_WIDE) {
        uint64_t arc = ((const uint64_t *)graph->arcs)[4 * node + heading];
        next.cost = (uint32_t)arc;
        next.arrival = (uint32_t)(4 * node + (arc >> WIDE_COST_BITS));
    } else {
        next.cost = view == VIEW_BITMAP ? 1
                    : heading < 4       ? graph->straight_cost
                                        : graph->diagonal_cost;
        if (UNLIKELY(graph->weights.most > 1))
            next.cost = step_weight(graph->weights, grid_point(&graph->grid, node), heading);
        next.arrival = view_arrival(view, node + grid_step(&graph->grid, heading), heading ^ 1);
    }
    return next;
}

/* Bit h is set when an arc leaves at heading h. Not for networks. */
ALWAYS_INLINE unsigned view_exits(ViewKind view, const Graph *graph, Direction direction,
                                  NodeId node) {
    if (view == VIEW_BITMAP)
        return grid_exits(&graph->grid, node);
    if (view == VIEW_MOVES)
        return graph->moves[direction][node];
    unsigned exits = 0;
#pragma GCC unroll 4
    for (unsigned heading = 0; heading < 4; heading++)
        exits |= (unsigned)(view_follow(view, graph, node, heading).cost != 0) << heading;
    return exits;
}

/* Starts loading a node's arcs. */
ALWAYS_INLINE void view_prefetch(ViewKind view, const Graph *graph, Direction direction,
                                 NodeId node) {
    if (view == VIEW_PACKED)
        __builtin_prefetch((const uint32_t *)graph->arcs + 4 * node);
    else if (view == VIEW_WIDE)
        __builtin_prefetch((const uint64_t *)graph->arcs + 4 * node);
    else if (view == VIEW_MOVES)
        __builtin_prefetch(graph->moves[direction] + node);
    else if (view == VIEW_NETWORK) {
        const Adjacency *adjacency = &graph->adjacency[direction];
        const NetworkArc *arcs = adjacency->arcs + adjacency->first_out[node];
        __builtin_prefetch(arcs);
        __builtin_prefetch(arcs + SPARE_ARCS - 1);
    }
}

/* Starts loading what view_prefetch() will read. */
ALWAYS_INLINE void view_prefetch_first_out(ViewKind view, const Graph *graph, Direction direction,
                                           NodeId node) {
    if (view == VIEW_NETWORK)
        __builtin_prefetch(graph->adjacency[direction].first_out + node);
}

/* Starts loading what view_position() will read. */
ALWAYS_INLINE void view_prefetch_position(ViewKind view, const Graph *graph, NodeId node) {
    if (view == VIEW_PACKED)
        __builtin_prefetch((const uint32_t *)graph->positions + node);
    else if (view == VIEW_WIDE)
        __builtin_prefetch((const uint64_t *)graph->positions + node);
}

/* So many cache lines on each side, which may be past the ends of the array. */
ALWAYS_INLINE void prefetch_beside(const void *middle, ptrdiff_t lines) {
    for (ptrdiff_t line = 1; line <= lines; line++) {
        __builtin_prefetch((const char *)middle + 64 * line);
        __builtin_prefetch((const char *)middle - 64 * line);
    }
}

/* For a walk with little else to do while it waits: its next nodes are likely to have ids close by.
 * Starts loading so many cache lines on each side of a node's arcs. */
ALWAYS_INLINE void view_prefetch_beside(ViewKind view, const Graph *graph, NodeId node, int lines,
                                        bool with_places) {
    if (view == VIEW_NETWORK) {
        const Adjacency *adjacency = &graph->adjacency[FORWARD];
        prefetch_beside(adjacency->arcs + adjacency->first_out[node], lines);
        prefetch_beside(adjacency->first_out + node, 1);
    }
    if (!view_has_ports(view))
        return;
    const size_t word = view == VIEW_WIDE ? sizeof(uint64_t) : sizeof(uint32_t);
    prefetch_beside((const char *)graph->arcs + 4 * word * node, lines);
    if (with_places)
        prefetch_beside((const char *)graph->positions + word * node, 1);
}

/* Where a node lies, as a pixel or by a network's coordinates. */
typedef struct {
    int64_t x, y;
} NodePosition;

ALWAYS_INLINE NodePosition view_position(ViewKind view, const Graph *graph, NodeId node) {
    NodePosition position = {0, 0};
    if (view != VIEW_NETWORK) {
        Point point = view_point(view, graph, node);
        position.x = point.x;
        position.y = point.y;
    } else if (graph->coordinates) {
        position.x = graph->coordinates[node].x;
        position.y = graph->coordinates[node].y;
    }
    return position;
}

/* A consistent lower bound on the cost between two places: Manhattan distance, octile distance,
 * or the scaled straight line, as suits the view. */
ALWAYS_INLINE uint64_t view_estimate(ViewKind view, const Graph *graph, NodePosition from,
                                     NodePosition to) {
    int64_t dx = __builtin_llabs(from.x - to.x), dy = __builtin_llabs(from.y - to.y);
    if (view == VIEW_NETWORK)
        return search_line_cost(dx, dy, graph->cost_per_distance);
    if (view != VIEW_MOVES)
        return dx + dy;
    return search_octile_cost(dx, dy, graph->straight_cost, graph->diagonal_cost);
}

/* Expands `CALL(view)` once for each view, as the cases of a switch. */
#define SWITCH_ON_VIEW(view, CALL)                                                                 \
    switch (view) {                                                                                \
    case VIEW_BITMAP:                                                                              \
        CALL(VIEW_BITMAP);                                                                         \
        break;                                                                                     \
    case VIEW_MOVES:                                                                               \
        CALL(VIEW_MOVES);                                                                          \
        break;                                                                                     \
    case VIEW_PACKED:                                                                              \
        CALL(VIEW_PACKED);                                                                         \
        break;                                                                                     \
    case VIEW_WIDE:                                                                                \
        CALL(VIEW_WIDE);                                                                           \
        break;                                                                                     \
    case VIEW_NETWORK:                                                                             \
        CALL(VIEW_NETWORK);                                                                        \
        break;                                                                                     \
    }
