/* Where the two sides of a search join, found without keeping a cost for every node.
 *
 * Call a side's edge its open visits and those of its last round, whose costs are all known. No
 * node was in both trees before that round, so a shortest path crosses between them by an arc from
 * u to v, with u in the forward tree and on the backward edge, and v on the forward edge. So u's
 * backward cost is known, and its forward cost is v's less the arc.
 */
#include "kernels/search/batched/meeting.h"

#include "kernels/graph/route.h"

typedef struct {
    NodeId node;
    Visit visit;
} Candidate;

typedef LIST(Candidate) Candidates;

static int compare_nodes(const void *a, const void *b) {
    uint64_t left = ((const Candidate *)a)->node, right = ((const Candidate *)b)->node;
    return (left > right) - (left < right);
}

/* The cheapest visit of the backward edge to each node of the forward tree, in order of nodes. */
static Candidates list_candidates(const SearchTree *forward, const Visits *backward_edge) {
    Candidates all = {};
    for (size_t i = 0; i < backward_edge->count; i++) {
        Visit visit = backward_edge->at[i];
        NodeId node = view_node(forward->graph->view, visit.arrival);
        if (forward->marks[node])
            LIST_APPEND(all, (Candidate){node, visit});
    }
    LIST_RESERVE(all, 1);
    qsort(all.at, all.count, sizeof(Candidate), compare_nodes);
    size_t kept = 0;
    for (size_t i = 0; i < all.count; i++)
        if (kept == 0 || all.at[kept - 1].node != all.at[i].node)
            all.at[kept++] = all.at[i];
        else if (all.at[i].visit.cost < all.at[kept - 1].visit.cost)
            all.at[kept - 1] = all.at[i];
    all.count = kept;
    return all;
}

/* The node that a forward visit came from, at no less than its cost. The root comes from itself. */
static Candidate step_back(const Frontier *forward, Visit visit) {
    const Graph *graph = forward->setup.graph;
    const uint64_t node = view_node(graph->view, visit.arrival),
                   back = view_back(graph->view, visit.arrival);
    if (node == forward->tree.root)
        return (Candidate){node, {.cost = 0}};
    Visit arc = graph->view == VIEW_NETWORK ? (Visit){graph_arc_cost(graph, back, node),
                                                      view_arrival(VIEW_NETWORK, back, 0)}
                                            : view_follow(graph->view, graph, node, back);
    return (Candidate){view_node(graph->view, arc.arrival),
                       {.cost = visit.cost - (forward->order == ORDER_ARCS ? 1 : arc.cost)}};
}

/* Whether it comes along the corridor in which the search began, and so from no node. */
static bool is_from_mid_corridor(const SearchTree *tree, Visit visit) {
    const ViewKind view = tree->graph->view;
    const Anchor *anchor = terminal_anchor_at(tree->origin, view_node(view, visit.arrival));
    return !tree->origin->is_node && anchor && anchor->back == view_back(view, visit.arrival);
}

NodeId best_meeting(Frontier *forward, Frontier *backward) {
    Visits edge = {};
    frontier_take_edge(backward, &edge);
    Candidates candidates = list_candidates(&forward->tree, &edge);
    edge.count = 0;
    frontier_take_edge(forward, &edge);

    Candidate best = {.node = NO_NODE};
    uint64_t least = UINT64_MAX;
    for (size_t i = 0; i < edge.count; i++) {
        if (!backward->tree.marks[view_node(forward->setup.graph->view, edge.at[i].arrival)] ||
            is_from_mid_corridor(&forward->tree, edge.at[i]))
            continue;
        Candidate parent = step_back(forward, edge.at[i]);
        const Candidate *match =
            bsearch(&parent, candidates.at, candidates.count, sizeof parent, compare_nodes);
        if (match && parent.visit.cost + match->visit.cost < least) {
            least = parent.visit.cost + match->visit.cost;
            best = *match;
        }
    }
    if (best.node != NO_NODE && !backward->tree.marks[best.node]) {
        tree_mark(backward->setup.graph->view, &backward->tree, best.visit.arrival);
        tree_note_marked(&backward->tree, &best.visit.arrival, 1);
    }
    free(candidates.at);
    free(edge.at);
    return best.node;
}
