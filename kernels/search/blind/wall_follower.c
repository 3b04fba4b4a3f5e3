/* Keeps its left hand on the wall. Returns its walk with the loops cut out.
 *
 * It finds the goal when both ends touch the same wall. Otherwise it comes full circle, which it
 * knows by leaving the start the same way again, and gives up.
 */
#include "kernels/search/tree.h"

typedef struct {
    SearchSetup setup;
    SearchTree tree;
    uint8_t turn[4][16]; /* the way out, by the heading back and the open exits */
} WallFollower;

static void *create(const SearchSetup *setup) {
    static const uint8_t clockwise[4] = {[HEADING_UP] = HEADING_RIGHT,
                                         [HEADING_RIGHT] = HEADING_DOWN,
                                         [HEADING_DOWN] = HEADING_LEFT,
                                         [HEADING_LEFT] = HEADING_UP};
    WallFollower *search = ALLOCATE_ZEROED(WallFollower, 1);
    search->setup = *setup;
    tree_create(&search->tree, setup->graph, FORWARD);
    for (unsigned back = 0; back < 4; back++)
        for (unsigned exits = 1; exits < 16; exits++) {
            unsigned heading = clockwise[back];
            while (!(exits >> heading & 1))
                heading = clockwise[heading];
            search->turn[back][exits] = heading;
        }
    return search;
}

static void destroy(void *context) {
    WallFollower *search = context;
    tree_destroy(&search->tree);
    free(search);
}

ALWAYS_INLINE void follow(ViewKind view, WallFollower *search, const Terminal *goal,
                          Answer *answer) {
    const Graph graph = *search->setup.graph;
    SearchTree *tree = &search->tree;
    const Anchor *anchor = &tree->origin->anchors[0];
    const NodeId start = anchor->node;
    unsigned start_exits = view_exits(view, &graph, FORWARD, start) % 16;
    /* Set out from a node as if from a wall, so that the hand starts on one. */
    unsigned back = tree->origin->is_node ? __builtin_ctz(~start_exits) % 4 : anchor->back,
             first_heading = search->turn[back][start_exits];
    for (Arrival arrival = view_arrival(view, start, back);;) {
        NodeId node = view_node(view, arrival);
        if (!tree->marks[node]) {
            tree_mark(view, tree, arrival);
            if (!tree->touched_too_many)
                tree_note_marked(tree, &arrival, 1);
        }
        unsigned heading =
            search->turn[view_back(view, arrival)][view_exits(view, &graph, FORWARD, node) % 16];
        observe(&search->setup, EVENT_SETTLE, FORWARD, node, answer->settled, UINT64_MAX, 0);
        bool is_full_circle = answer->settled++ > 0 && node == start && heading == first_heading;
        if (terminal_anchor_at(goal, node) || is_full_circle || !start_exits)
            return;
        arrival = view_follow(view, &graph, node, heading).arrival;
    }
}

static void run(void *context, const Terminal *start, const Terminal *goal, Answer *answer) {
    WallFollower *search = context;
    const ViewKind view = search->setup.graph->view;
    tree_restart(&search->tree, start);
    if (view == VIEW_PACKED)
        follow(VIEW_PACKED, search, goal, answer);
    else if (view == VIEW_BITMAP)
        follow(VIEW_BITMAP, search, goal, answer);
    else
        follow(view, search, goal, answer);
    answer->outcome = OUTCOME_GAVE_UP;
    tree_answer(&search->tree, goal, answer);
}

const Kernel wall_follower_kernel = {
    .name = "wall-follower",
    .summary = "always turns left, until it arrives or comes full circle",
    .paper = "",
    .needs_plane = true,
    .bytes_per_node = 1,
    .create = create,
    .run = run,
    .destroy = destroy,
};
