#include "kernels/graph/terminal.h"

#include <string.h>

#include "kernels/graph/route.h"

static unsigned exits_at(const Graph *graph, Point point) {
    return grid_exits(&graph->grid, grid_index(&graph->grid, point));
}

static bool exits_make_a_node(unsigned exits, GraphLevel level) {
    const unsigned vertical = 1U << HEADING_UP | 1U << HEADING_DOWN,
                   horizontal = 1U << HEADING_LEFT | 1U << HEADING_RIGHT;
    return level == LEVEL_CORNER ? exits != vertical && exits != horizontal
                                 : __builtin_popcount(exits) != 2;
}

bool graph_is_node(const Graph *graph, Point point) {
    return !view_has_ports(graph->view) || exits_make_a_node(exits_at(graph, point), graph->level);
}

typedef struct {
    Point end;
    unsigned back;
    uint64_t cost;
} Leg;

/* Follows a corridor until it meets a node or `stop`, or comes full circle. */
static Leg walk_leg(const Graph *graph, Point from, unsigned heading, Point stop) {
    Leg leg = {.end = from};
    for (;;) {
        leg.cost += graph->weights.most > 1 ? step_weight(graph->weights, leg.end, heading) : 1;
        leg.end = point_step(leg.end, heading);
        leg.back = heading ^ 1;
        const unsigned exits = exits_at(graph, leg.end);
        if (exits_make_a_node(exits, graph->level) || point_equals(leg.end, stop) ||
            point_equals(leg.end, from))
            return leg;
        heading = __builtin_ctz(exits & ~(1U << leg.back));
    }
}

/* Walks to one of the corridor's nodes. The arc that leads back from there gives the other. */
static Terminal terminal_in_corridor(const Graph *graph, Point point) {
    const ViewKind view = graph->view;
    Terminal terminal = {point, {point.x, point.y}, .corridor = UINT64_MAX};
    const unsigned exits = exits_at(graph, point), away = __builtin_ctz(exits);
    const Leg leg = walk_leg(graph, point, away, point);
    if (point_equals(leg.end, point))
        return terminal;
    const Anchor walked = {graph_node_at(graph, leg.end), leg.cost, leg.back, away};
    const Visit arc = view_follow(view, graph, walked.node, walked.back);
    const Anchor other = {view_node(view, arc.arrival), arc.cost - walked.cost,
                          view_back(view, arc.arrival), __builtin_ctz(exits & (exits - 1))};
    terminal.corridor = lesser_of(view_arrival(view, walked.node, walked.back), arc.arrival);
    terminal.anchor_count = walked.node == other.node ? 1 : 2;
    terminal.anchors[0] = walked.cost <= other.cost ? walked : other;
    terminal.anchors[1] = walked.node == other.node   ? terminal.anchors[0]
                          : walked.cost <= other.cost ? other
                                                      : walked;
    return terminal;
}

static Terminal terminal_at(const Graph *graph, Point point) {
    if (!graph_is_node(graph, point))
        return terminal_in_corridor(graph, point);
    const Anchor own = {.node = graph_node_at(graph, point)};
    return (Terminal){.point = point,
                      .position = graph->view == VIEW_NETWORK
                                      ? view_position(VIEW_NETWORK, graph, own.node)
                                      : (NodePosition){point.x, point.y},
                      .is_node = true,
                      .anchor_count = 1,
                      .anchors = {own, own}};
}

static void find_direct_way(const Graph *graph, Query query, AttachedQuery *attached) {
    if (point_equals(query.start, query.goal))
        attached->direct_cost = 0;
    for (unsigned exits = exits_at(graph, query.start); exits; exits &= exits - 1) {
        const Leg leg = walk_leg(graph, query.start, __builtin_ctz(exits), query.goal);
        if (point_equals(leg.end, query.goal) && leg.cost < attached->direct_cost) {
            attached->direct_cost = leg.cost;
            attached->direct_heading = __builtin_ctz(exits);
        }
    }
}

void graph_attach(const Graph *graph, Query query, AttachedQuery *attached) {
    attached->start = terminal_at(graph, query.start);
    attached->goal = terminal_at(graph, query.goal);
    attached->direct_cost = NO_PATH;
    attached->direct_heading = 0;
    if (!attached->start.is_node && !attached->goal.is_node &&
        attached->start.corridor == attached->goal.corridor)
        find_direct_way(graph, query, attached);
}

/* Whether the terminal is nearer to `next` directly than by way of its anchor `end`. */
static bool doubles_back(const Graph *graph, const Terminal *terminal, NodeId end, NodeId next) {
    const Anchor *used = terminal_anchor_at(terminal, end),
                 *other = terminal_anchor_at(terminal, next);
    return other && other->cost <= used->cost + graph_arc_cost(graph, end, next);
}

void answer_fit_to_terminals(Answer *answer, const Graph *graph, const Terminal *start,
                             const Terminal *goal) {
    WordList *path = &answer->path;
    if (answer->outcome != OUTCOME_FOUND)
        return;
    if (path->count > 1 && doubles_back(graph, start, path->at[0], path->at[1]))
        memmove(path->at, path->at + 1, --path->count * sizeof *path->at);
    if (path->count > 1 &&
        doubles_back(graph, goal, path->at[path->count - 1], path->at[path->count - 2]))
        path->count--;
    answer->length = terminal_anchor_at(start, path->at[0])->cost + graph_path_cost(graph, path) +
                     terminal_anchor_at(goal, path->at[path->count - 1])->cost;
}
