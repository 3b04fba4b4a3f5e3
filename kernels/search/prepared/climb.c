#include "kernels/search/prepared/climb.h"

#include "kernels/search/octile/runs.h"
#include "kernels/search/prepared/labels.h"
#include "kernels/search/prepared/unpacking.h"
#include "kernels/search/small_heap.h"

/* Where a side has reached the summit. */
typedef struct {
    uint32_t index;
    uint64_t cost;
} Gate;

typedef LIST(Gate) Gates;

struct Climb {
    SearchSetup setup;
    Hierarchy hierarchy; /* a copy, which spares the loops a pointer */
    const Point *places;
    Point ends[2];
    SparseLabels labels[2];
    DaryHeap heaps[2];
    Gates gates[2];
    WordList waiting[2]; /* nodes of the summit, where nothing is gained by taking them in order */
    uint64_t best;
    uint32_t tops[2]; /* of each side's part of the best path, which may then cross the summit */
    Legs legs;
};

Climb *climb_create(const SearchSetup *setup, const Hierarchy *hierarchy, const Point *places) {
    Climb *climb = ALLOCATE(Climb, 1);
    *climb = (Climb){*setup, *hierarchy, .places = places};
    for (Direction side = FORWARD; side <= BACKWARD; side++) {
        heap_create(&climb->heaps[side], 0);
        labels_reserve(&climb->labels[side], 16);
    }
    return climb;
}

void climb_destroy(Climb *climb) {
    for (Direction side = FORWARD; side <= BACKWARD; side++) {
        heap_destroy(&climb->heaps[side]);
        labels_free(&climb->labels[side]);
        free(climb->gates[side].at);
        free(climb->waiting[side].at);
    }
    free(climb->legs.at);
    free(climb);
}

void climb_restart(Climb *climb, Query query) {
    climb->best = UNREACHED;
    climb->ends[FORWARD] = query.start;
    climb->ends[BACKWARD] = query.goal;
    for (Direction side = FORWARD; side <= BACKWARD; side++) {
        labels_clear(&climb->labels[side]);
        heap_reset(&climb->heaps[side]);
        climb->gates[side].count = climb->waiting[side].count = 0;
    }
}

ALWAYS_INLINE uint64_t estimate_from(const Climb *climb, Direction side, uint32_t node) {
    return climb->places ? octile_cost(climb->places[node], climb->ends[!side]) : 0;
}

ALWAYS_INLINE void report(const Climb *climb, EventKind kind, Direction side, uint32_t node,
                          uint64_t key, uint64_t cost) {
    if (UNLIKELY(climb->setup.observer))
        observe(&climb->setup, kind, side,
                climb->places ? grid_index(&climb->setup.graph->grid, climb->places[node]) : node,
                key, cost, key - cost);
}

ALWAYS_INLINE void offer(Climb *climb, Direction side, SparseLabel label) {
    SparseLabel *found = labels_find(&climb->labels[side], label.node);
    const uint64_t key = label.cost + estimate_from(climb, side, label.node);
    if ((label.cost >= found->cost) | (key >= climb->best))
        return;
    labels_set(&climb->labels[side], found, label);
    labels_reserve(&climb->labels[side], 1);
    report(climb, EVENT_OPEN, side, label.node, key, label.cost);
    if (!climb->places && hierarchy_in_summit(&climb->hierarchy, label.node)) {
        LIST_APPEND(climb->waiting[side], label.node);
        return;
    }
    heap_push(&climb->heaps[side], (QueueEntry){key, label.node}, 0);
    __builtin_prefetch(hierarchy_links(&climb->hierarchy, label.node));
}

void climb_from(Climb *climb, Direction side, uint32_t node, uint64_t cost) {
    offer(climb, side, (SparseLabel){node, NOBODY, cost});
}

/* A node that is cheaper to reach from above is on no shortest path upwards. */
static bool is_stalled(const Climb *climb, Direction side, const UpLink *links, uint64_t cost) {
    FOR_EACH_UP_LINK (link, links) {
        __builtin_prefetch(&climb->hierarchy.first[link->head]);
        if (link->ways >> !side & (labels_find(&climb->labels[side], link->head)->cost +
                                       hierarchy_cost(&climb->hierarchy, link) <
                                   cost))
            return true;
    }
    return false;
}

static void consider(Climb *climb, uint64_t cost, Direction side, uint32_t own_top,
                     uint32_t other_top) {
    if (cost >= climb->best)
        return;
    climb->best = cost;
    climb->tops[side] = own_top;
    climb->tops[!side] = other_top;
}

/* From one gate to another, in the direction that a side searches. */
ALWAYS_INLINE uint64_t cost_across(const Hierarchy *hierarchy, Direction side, Gate from, Gate to) {
    return side == FORWARD || hierarchy->is_symmetric
               ? summit_cost(&hierarchy->summit, from.index, to.index)
               : summit_cost(&hierarchy->summit, to.index, from.index);
}

/* Joins it to each gate of the other side, unless it is as cheap to reach by one of its own. */
static void enter_summit(Climb *climb, Direction side, uint32_t node, uint64_t cost) {
    const Hierarchy *hierarchy = &climb->hierarchy;
    const Gate gate = {hierarchy_summit_index(hierarchy, node), cost};
    const Gates *own = &climb->gates[side], *other = &climb->gates[!side];
    for (const Gate *earlier = own->at; earlier < own->at + own->count; earlier++)
        if (earlier->cost + cost_across(hierarchy, side, *earlier, gate) <= cost)
            return;
    for (const Gate *exit = other->at; exit < other->at + other->count; exit++)
        consider(climb, cost + cost_across(hierarchy, side, gate, *exit) + exit->cost, side, node,
                 hierarchy->summit_nodes[exit->index]);
    LIST_APPEND(climb->gates[side], gate);
}

/* Returns whether the entry was still current. */
static bool settle_next(Climb *climb, Direction side) {
    const Hierarchy *hierarchy = &climb->hierarchy;
    const QueueEntry entry = heap_pop(&climb->heaps[side]);
    const uint32_t node = entry.item;
    const uint64_t cost = entry.key - estimate_from(climb, side, node);
    if (cost > labels_find(&climb->labels[side], node)->cost)
        return false;
    report(climb, EVENT_SETTLE, side, node, entry.key, cost);
    if (hierarchy_in_summit(hierarchy, node)) {
        enter_summit(climb, side, node, cost);
        return true;
    }
    consider(climb, cost + labels_find(&climb->labels[!side], node)->cost, side, node, node);
    const UpLink *links = hierarchy_links(hierarchy, node);
    if (is_stalled(climb, side, links, cost))
        return true;
    FOR_EACH_UP_LINK (link, links)
        if (link->ways >> side & 1)
            offer(climb, side,
                  (SparseLabel){link->head, node, cost + hierarchy_cost(hierarchy, link)});
    return true;
}

static void let_in_waiting(Climb *climb, Direction side) {
    for (size_t i = 0; i < climb->waiting[side].count; i++) {
        const uint32_t node = climb->waiting[side].at[i];
        enter_summit(climb, side, node, labels_find(&climb->labels[side], node)->cost);
    }
}

bool climb_meet(Climb *climb, Answer *answer) {
    for (;;) {
        const uint64_t forward = heap_least_key(&climb->heaps[FORWARD]),
                       backward = heap_least_key(&climb->heaps[BACKWARD]);
        if (lesser_of(forward, backward) >= climb->best)
            break;
        answer->settled += settle_next(climb, backward < forward ? BACKWARD : FORWARD);
    }
    let_in_waiting(climb, FORWARD);
    let_in_waiting(climb, BACKWARD);
    answer->length = climb->best < UNREACHED ? climb->best : 0;
    return climb->best < UNREACHED;
}

/* Appends one side's legs, from its top down, and returns the node that it set out from. */
static uint32_t list_side(Climb *climb, Direction side) {
    uint32_t at = climb->tops[side];
    for (uint32_t below; (below = labels_find(&climb->labels[side], at)->parent) != NOBODY;
         at = below)
        LIST_APPEND(climb->legs, leg_above(&climb->hierarchy, below, at, side));
    return at;
}

static void list_crossing(Climb *climb) {
    const Hierarchy *hierarchy = &climb->hierarchy;
    const uint32_t from = hierarchy_summit_index(hierarchy, climb->tops[FORWARD]);
    const uint16_t *parents = hierarchy->summit.parents + (size_t)from * hierarchy->summit.size;
    for (uint32_t at = hierarchy_summit_index(hierarchy, climb->tops[BACKWARD]); at != from;
         at = parents[at])
        LIST_APPEND(climb->legs, leg_in_summit(hierarchy, parents[at], at));
}

bool climb_unpack(Climb *climb, WordList *path) {
    Legs *legs = &climb->legs;
    legs->count = 0;
    list_side(climb, BACKWARD);
    for (size_t front = 0, back = legs->count; front + 1 < back; front++) {
        const Leg leg = legs->at[front];
        legs->at[front] = legs->at[--back];
        legs->at[back] = leg;
    }
    if (climb->tops[FORWARD] != climb->tops[BACKWARD])
        list_crossing(climb);
    return path_append(path, list_side(climb, FORWARD)) &&
           unpack_legs(&climb->hierarchy, legs, path);
}
