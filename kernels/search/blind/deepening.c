/* Depth-first search within a bound: depth-limited search, iterative deepening and IDA*.
 *
 * The first two bound the number of arcs, and IDA* bounds f = g + h. The iterative ones raise the
 * bound to the least value that was cut off, and start again. Besides its stack, a pass keeps a
 * bit for each node on the current path, and a table of fixed size that remembers how cheaply
 * recent nodes were reached, without which loops would make it exponential. With no bound, a second
 * visit can find nothing new, so a node keeps its bit when the path leaves it.
 */
#include "kernels/search/cost_cache.h"
#include "kernels/search/heuristic.h"
#include "kernels/search/tree.h"

/* In place of a visit, the point at which to leave the last node of the path. */
#define LEAVE UINT64_MAX

typedef struct {
    SearchSetup setup;
    bool bounds_cost, deepens;
    uint64_t *barred;
    LIST(uint64_t *) kept; /* the words of `barred` that a pass with no bound has set bits in */
    CostCache reached;
    WordList stack; /* of visits */
    WordList path;
} Deepening;

static Deepening *create(const SearchSetup *setup, bool bounds_cost, bool deepens) {
    Deepening *search = ALLOCATE(Deepening, 1);
    const uint64_t slots = bounds_cost                              ? 1 << 16
                           : deepens || setup->options.depth.is_set ? 1 << 22
                                                                    : 1;
    *search = (Deepening){.setup = *setup,
                          .bounds_cost = bounds_cost,
                          .deepens = deepens,
                          .barred = ALLOCATE_ZEROED(uint64_t, setup->graph->id_count / 64 + 1),
                          .reached = cost_cache_create(setup->graph, slots)};
    return search;
}

static void destroy(void *context) {
    Deepening *search = context;
    free(search->barred);
    free(search->kept.at);
    free(search->reached.slots);
    free(search->stack.at);
    free(search->path.at);
    free(search);
}

/* What the way between a terminal and its anchor adds to the bounded value. */
static uint64_t leg_of(const Deepening *search, const Anchor *anchor) {
    return search->bounds_cost ? anchor->cost : anchor->cost > 0;
}

/* Returns the least value beyond the bound, or UINT64_MAX. Leaves the path at the goal if it got
 * there. */
ALWAYS_INLINE uint64_t search_within(ViewKind view, Deepening *search, const Terminal *start,
                                     const Terminal *goal, uint64_t bound, Answer *answer) {
    const SearchSetup *setup = &search->setup;
    const Graph *graph = setup->graph;
    const NodePosition target = goal->position;
    const NodeId root = start->is_node ? start->anchors[0].node : NO_NODE;
    const bool is_native = heuristic_is_native(setup), is_bounded = bound < UINT64_MAX;
    uint64_t least_cut = UINT64_MAX;
    search->stack.count = 0;
    for (unsigned i = start->anchor_count; i-- > 0;) /* the nearer on top */
        visits_append(view, &search->stack,
                      (Visit){leg_of(search, &start->anchors[i]),
                              anchor_visit(view, &start->anchors[i]).arrival});
    while (search->stack.count > 0 && answer->settled < setup->options.budget) {
        search->stack.count -= visit_words(view);
        Visit next = visit_read(view, search->stack.at + search->stack.count);
        if (next.arrival == LEAVE) {
            search->path.count--;
            if (is_bounded)
                bitmap_clear(search->barred, search->path.at[search->path.count]);
            continue;
        }
        uint64_t node = view_node(view, next.arrival), estimate = 0;
        if (bitmap_test(search->barred, node) ||
            (is_bounded && !cost_cache_is_cheapest(search->reached, node, next.cost)))
            continue;
        if (search->bounds_cost) {
            NodePosition place = view_position(view, graph, node);
            estimate = is_native ? view_estimate(view, graph, place, target)
                                 : heuristic_estimate(setup, place, target);
        }
        if (next.cost + estimate > bound) {
            least_cut = lesser_of(least_cut, next.cost + estimate);
            continue;
        }
        answer->settled++;
        observe(setup, EVENT_SETTLE, FORWARD, node, next.cost + estimate, next.cost, estimate);
        if (!is_bounded && !search->barred[node / 64])
            LIST_APPEND(search->kept, &search->barred[node / 64]);
        bitmap_set(search->barred, node);
        LIST_APPEND(search->path, node);
        const Anchor *last = terminal_anchor_at(goal, node);
        if (last && next.cost + leg_of(search, last) <= bound) {
            answer->outcome = OUTCOME_FOUND;
            break;
        }
        if (last)
            least_cut = lesser_of(least_cut, next.cost + leg_of(search, last));
        visits_append(view, &search->stack, (Visit){LEAVE, LEAVE});
        LIST_RESERVE(search->stack, successors_room(graph, 1));
        search->stack.count =
            list_successors(view, graph, FORWARD, next, node == root, !search->bounds_cost,
                            search->stack.at + search->stack.count) -
            search->stack.at;
    }
    return least_cut;
}

static void run(void *context, const Terminal *start, const Terminal *goal, Answer *answer) {
    Deepening *search = context;
    const SearchSetup *setup = &search->setup;
    const uint64_t deepest = search->bounds_cost || !setup->options.depth.is_set
                                 ? UINT64_MAX
                                 : setup->options.depth.most;
    answer->outcome = OUTCOME_GAVE_UP;
    for (uint64_t bound = search->deepens ? 0 : deepest, cut = 0;
         answer->outcome == OUTCOME_GAVE_UP; bound = cut) {
        cost_cache_forget(&search->reached, setup->graph);
        observe(setup, EVENT_RESTART, FORWARD, start->anchors[0].node, bound, 0, 0);
#define SEARCH_WITHIN(view) cut = search_within(view, search, start, goal, bound, answer)
        SWITCH_ON_VIEW(setup->graph->view, SEARCH_WITHIN)
        if (answer->outcome == OUTCOME_FOUND || search->stack.count > 0)
            break;
        if (cut == UINT64_MAX)
            answer->outcome = OUTCOME_NO_PATH;
        else if (cut > deepest)
            answer->outcome = OUTCOME_CUT_OFF;
    }
    if (answer->outcome == OUTCOME_FOUND && !path_reserve(&answer->path, search->path.count))
        answer->outcome = OUTCOME_NO_MEMORY;
    for (size_t i = 0; i < search->path.count; i++) {
        bitmap_clear(search->barred, search->path.at[i]);
        if (answer->outcome == OUTCOME_FOUND)
            LIST_APPEND(answer->path, search->path.at[i]);
    }
    search->path.count = 0;
    while (search->kept.count > 0)
        *search->kept.at[--search->kept.count] = 0;
    answer_fit_to_terminals(answer, setup->graph, start, goal);
}

static void *create_depth_limited(const SearchSetup *setup) {
    return create(setup, false, false);
}

static void *create_iterative_deepening(const SearchSetup *setup) {
    return create(setup, false, true);
}

static void *create_ida_star(const SearchSetup *setup) {
    return create(setup, true, true);
}

#define KORF                                                                                       \
    "Korf, Depth-first iterative-deepening: an optimal admissible tree search, Artificial "        \
    "Intelligence 27(1) (1985)"
enum { DEFAULT_BUDGET = 200000000 };

const Kernel depth_limited_kernel = {
    .name = "depth-limited",
    .summary = "depth-first, to a limit on the number of arcs",
    .paper = KORF,
    .takes_depth = true,
    .default_budget = DEFAULT_BUDGET,
    .bytes_per_node = 1,
    .create = create_depth_limited,
    .run = run,
    .destroy = destroy,
};

const Kernel iterative_deepening_kernel = {
    .name = "iterative-deepening",
    .summary = "depth-limited with a rising limit: the fewest arcs",
    .paper = KORF,
    .is_complete = true,
    .optimal = PROMISE_ON_EQUAL_COSTS,
    .takes_depth = true,
    .default_budget = DEFAULT_BUDGET,
    .bytes_per_node = 1,
    .create = create_iterative_deepening,
    .run = run,
    .destroy = destroy,
};

const Kernel ida_star_kernel = {
    .name = "ida-star",
    .summary = "iterative deepening on f = g + h, in little memory",
    .paper = KORF,
    .is_complete = true,
    .optimal = PROMISE_IF_ADMISSIBLE,
    .is_informed = true,
    .default_budget = DEFAULT_BUDGET,
    .bytes_per_node = 1,
    .create = create_ida_star,
    .run = run,
    .destroy = destroy,
};
