/* From compressed sparse rows to a graph, and back. */
#include <math.h>

#include "core/error.h"
#include "core/usage.h"
#include "kernels/graph/builder.h"
#include "kernels/graph/visits.h"

/* Estimates stay under 2^40, where a double errs by less than the slack taken off each cost. So
 * they remain consistent when they are rounded down. */
static double least_cost_per_distance(const Network *network) {
    const double slack = 1e-3;
    const Adjacency *forward = &network->forward;
    double least_squared = INFINITY, extent = 1;
    for (uint32_t node = 0; node < network->node_count; node++) {
        double x = network->coordinates[node].x, y = network->coordinates[node].y;
        extent = fmax(extent, fabs(x) + fabs(y));
        for (uint32_t i = forward->first_out[node]; i < forward->first_out[node + 1]; i++) {
            Coordinate head = network->coordinates[forward->arcs[i].head];
            double squared = (head.x - x) * (head.x - x) + (head.y - y) * (head.y - y);
            double cost = fmax(forward->arcs[i].cost - slack, 0);
            if (squared > 0 && cost * cost < least_squared * squared)
                least_squared = cost * cost / squared;
        }
    }
    return fmin(sqrt(least_squared), 0x1p39 / extent);
}

bool build_network(Graph *graph, GraphRequest request) {
    const Network *network = &graph->maze->network;
    graph->node_count = graph->id_count = network->node_count;
    graph->adjacency[FORWARD] = network->forward;
    if (!request.forward_only) {
        if (!usage_require(4.0 * network->node_count + 20.0 * network->arc_count,
                           "the reversed graph"))
            return false;
        graph->adjacency[BACKWARD] = adjacency_reversed(network);
    }
    for (int direction = FORWARD; direction <= !request.forward_only; direction++) {
        const uint32_t *first_out = graph->adjacency[direction].first_out;
        for (size_t node = 0; node < network->node_count; node++)
            graph->most_arcs_at_once =
                greater_of(graph->most_arcs_at_once, first_out[node + 1] - first_out[node]);
    }
    for (size_t i = 0; i < network->arc_count; i++)
        graph->total_cost += network->forward.arcs[i].cost;
    graph->coordinates = network->coordinates;
    graph->cost_per_distance = network->coordinates ? least_cost_per_distance(network) : 0;
    return true;
}

bool graph_to_network(const Graph *graph, bool with_coordinates, Network *network) {
    const ViewKind view = graph->view;
    uint64_t arc_count = graph->maze->network.arc_count;
    for (NodeId node = 0; view != VIEW_NETWORK && node < graph->id_count; node++)
        if (graph_has_node(graph, node))
            arc_count += __builtin_popcount(view_exits(view, graph, FORWARD, node));
    if (graph->id_count > INT32_MAX || arc_count > INT32_MAX)
        return FAIL("the graph is too large for 32-bit ids");
    if (!usage_require(12.0 * (double)graph->id_count + 8.0 * (double)arc_count,
                       "copying the graph"))
        return false;
    *network = (Network){graph->id_count,
                         arc_count,
                         {ALLOCATE_ZEROED(uint32_t, graph->id_count + 1),
                          ALLOCATE_ZEROED(NetworkArc, arc_count + SPARE_ARCS)},
                         with_coordinates ? ALLOCATE_ZEROED(Coordinate, graph->id_count) : nullptr,
                         .first_id = 1};
    VisitWord *arcs = ALLOCATE(uint64_t, successors_room(graph, 1));
    for (uint64_t node = 0, filled = 0; node < graph->id_count;
         network->forward.first_out[++node] = filled) {
        if (!graph_has_node(graph, node))
            continue;
        NodePosition place = view_position(view, graph, node);
        if (with_coordinates)
            network->coordinates[node] = (Coordinate){(int32_t)place.x, (int32_t)place.y};
        const VisitWord *end = list_arcs(graph, node, arcs);
        FOR_EACH_VISIT (view, arc, arcs, end)
            network->forward.arcs[filled++] =
                (NetworkArc){visit_node(view, arc), visit_read(view, arc).cost};
    }
    free(arcs);
    return true;
}
