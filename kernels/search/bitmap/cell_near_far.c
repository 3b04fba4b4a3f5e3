/* Near-far search over the cells of a weighted maze, from both ends: returns a shortest path.
 *
 * A cell that is reached makes an offer to each neighbour. A side widens its radius by a window at
 * a time. It takes the offers within the radius in the order that they come, and the others wait. A
 * maze has few loops, so few cells get a better offer after their first, and nothing is sorted.
 *
 * Each side has labels of its own, so two threads take their rounds at once. A path is shortest
 * once it costs no more than the two radii together. Such a path leaves the forward radius by an
 * offer that waits, or never, so only those offers and the goal are looked up between rounds.
 */
#include <string.h>

#include "core/error.h"
#include "core/parallel.h"
#include "kernels/search/bitmap/cell_tree.h"
#include "kernels/search/bitmap/rounds.h"
#include "kernels/search/bitmap/turns.h"
#include "kernels/search/built_in.h"

/* A cost modulo 2^29, then the heading by which the cell was entered, then a bit that is set. It is
 * 0 until the cell is reached. Two costs that are compared are always within 2^28 of each other. */
typedef uint32_t Label;
enum { COST_SHIFT = 3, COST_BITS = ~0U << COST_SHIFT, LONGEST_ADVANCE = 1 << 26 };
static_assert(WEIGHTED_CELL_BYTES == 1 + 2 * sizeof(Label));

typedef struct {
    Entry entry;
    Label cost; /* only its cost bits */
} Offer;
typedef uint32_t FourOffers __attribute__((vector_size(32), aligned(4)));
typedef LIST(Offer) OfferList;

typedef struct NearFar NearFar;

typedef struct {
    alignas(128) const NearFar *search;
    Direction direction;
    Label *labels;
    OfferList fresh; /* whose costs lack the steps into their cells */
    OfferList near, far;
    Roots roots;
    uint64_t radius; /* every cheaper cell has its least cost, and has made its offers */
    uint64_t width;  /* of its next window */
    uint64_t passes, offers, settled, resettled;
} Side;

struct NearFar {
    Side sides[2];
    SearchSetup setup;
    Cells cells;
    uint64_t places_behind[4][2]; /* of the steps into a cell by each heading, less its own place */
};

static Label cost_bits(uint64_t cost) {
    return (Label)(cost << COST_SHIFT);
}

static Label label_of(Offer offer) {
    return offer.cost | offer.entry % 4 << 1 | 1;
}

/* How far a label's cost lies above a cost that is known in full. */
static int32_t excess_over(Label label, uint64_t cost) {
    return (int32_t)(label - cost_bits(cost)) >> COST_SHIFT;
}

/* It writes four offers whatever the number of doors. */
static inline Offer *queue_onward(const Cells *cells, Offer from, unsigned doors, Offer *tail) {
    *(FourOffers *)tail = __builtin_shufflevector(cells_onward(cells, from.entry, doors),
                                                  (FourEntries){from.cost}, 0, 4, 1, 4, 2, 4, 3, 4);
    return tail + __builtin_popcount(doors);
}

static void weigh_fresh(Side *side) {
    const NearFar *search = side->search;
    const CellLayout layout = search->cells.layout;
    const StepWeights weights = search->setup.graph->weights;
    for (Offer *offer = side->fresh.at, *stop = offer + side->fresh.count; offer < stop; offer++) {
        const uint64_t place = pixel_place(cell_point(layout, offer->entry / 4)),
                       *behind = search->places_behind[offer->entry % 4];
        offer->cost += cost_bits(weight_at(weights, place + behind[0]) +
                                 (layout.pitch == 2 ? weight_at(weights, place + behind[1]) : 0));
    }
}

/* Moves each offer of a list to the end of `near` or `far`. The list may be `far` itself. */
static void divide(Side *side, OfferList *list) {
    const size_t count = list->count;
    list->count = 0;
    LIST_RESERVE(side->near, count);
    LIST_RESERVE(side->far, count);
    const uint64_t radius = side->radius;
    Offer *near = side->near.at + side->near.count, *far = side->far.at + side->far.count;
    for (const Offer *next = list->at, *stop = next + count; next < stop; next++) {
        const Offer offer = *next;
        *near = offer;
        *far = offer;
        const bool is_near = excess_over(offer.cost, radius) < 0;
        near += is_near;
        far += !is_near;
    }
    side->near.count = near - side->near.at;
    side->far.count = far - side->far.at;
}

[[gnu::cold]] static void observe_taking(const Side *side, Offer offer) {
    const SearchSetup *setup = &side->search->setup;
    const CellLayout layout = side->search->cells.layout;
    const Point at = cell_point(layout, offer.entry / 4);
    const unsigned back = offer.entry % 4 ^ 1;
    const uint64_t cost = side->radius + excess_over(offer.cost, side->radius);
    if (layout.pitch == 2)
        observe_pixel(setup, side->direction, point_step(at, back),
                      cost - step_weight(setup->graph->weights, at, back));
    observe_pixel(setup, side->direction, at, cost);
}

/* An offer that improves nothing makes no others, with no branch to guess. */
static void take_near(Side *side) {
    enum { PREFETCHED = 24 };
    const Cells *cells = &side->search->cells;
    const bool watched = is_watched(&side->search->setup);
    LIST_RESERVE(side->fresh, 4 * side->near.count);
    Label *const labels = side->labels;
    const uint8_t *const doors = cells->doors;
    Offer *fresh = side->fresh.at;
    uint64_t improved = 0, unreached = 0;
    for (const Offer *next = side->near.at, *stop = next + side->near.count; next < stop; next++) {
        if (stop - next > PREFETCHED) {
            __builtin_prefetch(&labels[next[PREFETCHED].entry / 4]);
            __builtin_prefetch(&doors[next[PREFETCHED].entry / 4]);
        }
        const Offer offer = *next;
        const uint32_t cell = offer.entry / 4;
        const Label old = labels[cell];
        const bool improves = (old == 0) | ((int32_t)(offer.cost - (old & COST_BITS)) < 0);
        labels[cell] = pick_if(improves, label_of(offer), old);
        improved += improves;
        unreached += old == 0;
        fresh =
            queue_onward(cells, offer, doors[cell] & doors_ahead(offer.entry) & -improves, fresh);
        if (watched && improves)
            observe_taking(side, offer);
    }
    side->passes++;
    side->offers += side->near.count;
    side->settled += cells->layout.pitch * improved;
    side->resettled += cells->layout.pitch * (improved - unreached);
    side->near.count = 0;
    side->fresh.count = fresh - side->fresh.at;
}

/* A wide window makes long passes, but where there are loops it settles cells again and again. */
static void fit_width(Side *side, uint64_t settled, uint64_t resettled) {
    const NearFar *search = side->search;
    const uint64_t dearest =
        (uint64_t)search->cells.layout.pitch * search->setup.graph->weights.most;
    const uint64_t wanted = resettled > settled / 32 ? side->width - side->width / 4
                                                     : side->width + divide_up(side->width, 4);
    side->width = lesser_of(greater_of(wanted, divide_up(dearest, 4)), 16 * dearest);
}

static void take_window(Side *side) {
    const uint64_t settled = side->settled, resettled = side->resettled;
    side->radius += side->width;
    divide(side, &side->far);
    while (side->near.count > 0) {
        take_near(side);
        weigh_fresh(side);
        divide(side, &side->fresh);
    }
    fit_width(side, side->settled - settled, side->resettled - resettled);
}

static bool is_spent(const Side *side) {
    return side->far.count == 0;
}

/* The last round may overshoot the meeting, so a round is a small share of the work so far. */
static void take_round(void *context, size_t direction) {
    Side *side = &((NearFar *)context)->sides[direction];
    const uint64_t most_offers = side->offers + side->offers / 32,
                   most_radius = side->radius + LONGEST_ADVANCE;
    while (!is_spent(side) && side->offers <= most_offers && side->radius < most_radius)
        take_window(side);
}

typedef struct {
    uint32_t cells[2]; /* from which each side descends */
    int32_t excess;    /* of the path's cost over the two radii, or INT32_MAX for no path */
} Meeting;

/* The path that costs `cost` as far as a cell, if the backward side has reached that cell. */
static void consider(const NearFar *search, Label cost, uint32_t from, uint32_t cell,
                     Meeting *best) {
    const Side *forward = &search->sides[FORWARD], *backward = &search->sides[BACKWARD];
    const Label rest = backward->labels[cell];
    const int32_t excess = excess_over(cost, forward->radius) + excess_over(rest, backward->radius);
    if (rest && excess < best->excess)
        *best = (Meeting){{from, cell}, excess};
}

static Meeting best_meeting(const NearFar *search) {
    const Side *forward = &search->sides[FORWARD];
    const Roots *goal = &search->sides[BACKWARD].roots;
    Meeting best = {.excess = INT32_MAX};
    for (size_t i = 0; i < forward->far.count; i++) {
        const Offer offer = forward->far.at[i];
        consider(search, offer.cost, cell_before(&search->cells, offer.entry), offer.entry / 4,
                 &best);
    }
    for (unsigned i = 0; i < goal->count; i++) {
        const uint32_t cell = goal->at[i].entry / 4;
        if (forward->labels[cell])
            consider(search, forward->labels[cell], cell, cell, &best);
    }
    return best;
}

static Meeting meet(NearFar *search, int *threads) {
    const Side *forward = &search->sides[FORWARD], *backward = &search->sides[BACKWARD];
    for (;;) {
        *threads = round_threads(&search->setup, forward->offers);
        parallel_parts(*threads, 2, take_round, search);
        const Meeting best = best_meeting(search);
        if (best.excess <= 0 || is_spent(forward) || is_spent(backward))
            return best;
    }
}

static void restart(Side *side, Point source) {
    const NearFar *search = side->search;
    if (side->settled > 0) {
        const CellRange used = cells_within(search->cells.layout, side->roots.source, side->passes);
        memset(side->labels + used.first, 0, (used.end - used.first) * sizeof(Label));
    }
    side->roots = roots_of(&search->cells, source);
    side->far.count = side->radius = side->passes = side->offers = 0;
    side->settled = side->roots.count;
    side->width = search->setup.graph->weights.most;
    LIST_RESERVE(side->fresh, 8);
    for (const Root *root = side->roots.at; root < side->roots.at + side->roots.count; root++) {
        const uint64_t cost =
            side->roots.is_door ? step_weight(search->setup.graph->weights, source, root->entry % 4)
                                : 0;
        const Offer offer = {root->entry, cost_bits(cost)};
        side->labels[root->entry / 4] = label_of(offer);
        side->fresh.count =
            queue_onward(&search->cells, offer, root->doors, side->fresh.at + side->fresh.count) -
            side->fresh.at;
        observe_pixel(&search->setup, side->direction, root->at, cost);
    }
    weigh_fresh(side);
    divide(side, &side->fresh);
}

static unsigned entered_by(const void *side, uint32_t cell) {
    return ((const Side *)side)->labels[cell] >> 1 & 3;
}

static uint64_t *descend(const void *context, Point from, uint64_t *turns) {
    const Side *side = context;
    return descend_cells(&side->search->cells, entered_by, side, from, side->roots.source, turns);
}

static void run(void *context, const Terminal *start, const Terminal *goal, Answer *answer) {
    NearFar *search = context;
    Side *forward = &search->sides[FORWARD], *backward = &search->sides[BACKWARD];
    if (answer_if_at_goal(answer, search->cells.grid, (Query){start->point, goal->point}))
        return;
    restart(forward, start->point);
    restart(backward, goal->point);
    int threads;
    const Meeting meeting = meet(search, &threads);
    answer->settled = forward->settled + backward->settled;
    if (meeting.excess == INT32_MAX)
        return;
    Descent descents[2];
    for (const Side *side = forward; side <= backward; side++)
        descents[side->direction] =
            (Descent){side, cell_point(search->cells.layout, meeting.cells[side->direction]),
                      side->passes + 1};
    answer_from_descents(answer, search->cells.grid, descend, descents, threads);
    answer->length = forward->radius + backward->radius + meeting.excess;
}

static bool accepts(const SearchSetup *setup) {
    return cells_fit(&setup->graph->grid, WEIGHTED_CELL_BYTES) || FAIL_IN("cell-near-far");
}

static void *create(const SearchSetup *setup) {
    NearFar *search = memory_aligned(sizeof *search);
    search->setup = *setup;
    cells_create(&search->cells, &setup->graph->grid, search_team_size(setup));
    for (Direction direction = FORWARD; direction <= BACKWARD; direction++)
        search->sides[direction] = (Side){
            search, direction, .labels = ALLOCATE_ZEROED(Label, cell_count(search->cells.layout))};
    const Point at = {2, 2};
    for (unsigned back = 0; back < 4; back++) {
        uint64_t *behind = search->places_behind[back ^ 1];
        behind[0] = step_place(at, back) - pixel_place(at);
        behind[1] = step_place(point_step(at, back), back) - pixel_place(at);
    }
    return search;
}

static void destroy(void *context) {
    NearFar *search = context;
    for (Side *side = search->sides; side < search->sides + 2; side++) {
        free(side->labels);
        free(side->fresh.at);
        free(side->near.at);
        free(side->far.at);
    }
    free(search->cells.doors);
    free(search);
}

const Kernel cell_near_far_kernel = {
    .name = "cell-near-far",
    .summary = "near-far search on the cells, from both ends; for thin-walled mazes with weights",
    .paper = "Davidson, Baxter, Garland and Owens, Work-efficient parallel GPU methods for "
             "single-source shortest paths, IPDPS (2014)",
    .is_complete = true,
    .optimal = PROMISE_ALWAYS,
    .is_parallel = true,
    .searches_backward = true,
    .needs_bitmap = true,
    .weighs_bitmap = true,
    .needs_moves = 4,
    .accepts = accepts,
    .create = create,
    .run = run,
    .destroy = destroy,
};
