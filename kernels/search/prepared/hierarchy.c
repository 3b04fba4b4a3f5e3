/* A query on a contraction hierarchy: a search upwards from each end, then the shortcuts of the
 * best meeting are unpacked. */
#include "kernels/search/built_in.h"
#include "kernels/search/prepared/labels.h"
#include "kernels/search/prepared/small_heap.h"
#include "kernels/search/prepared/unpacking.h"

typedef struct {
    SearchSetup setup;
    const Hierarchy *hierarchy;
    SparseLabels labels[2];
    DaryHeap heaps[2];
    LIST(SparseLabel) gates[2]; /* where each side reached the summit */
    uint64_t best;
    uint32_t
        tops[2]; /* of each side's part of the best path; they differ if it crosses the summit */
    Legs legs;
} Climb;

static void *prepare(const SearchSetup *setup) {
    Hierarchy *hierarchy = hierarchy_build(setup->graph, setup->threads);
    return hierarchy ? hierarchy_index_build(hierarchy) : NULL;
}

static void release_index(void *index) {
    hierarchy_index_free(index);
}

static void *create(const SearchSetup *setup) {
    Climb *search = ALLOCATE(Climb, 1);
    *search = (Climb){*setup, .hierarchy = ((const HierarchyIndex *)setup->index)->hierarchy};
    for (Direction side = FORWARD; side <= BACKWARD; side++) {
        heap_create(&search->heaps[side], 0);
        labels_reserve(&search->labels[side], 16);
    }
    return search;
}

static void destroy(void *context) {
    Climb *search = context;
    for (Direction side = FORWARD; side <= BACKWARD; side++) {
        heap_destroy(&search->heaps[side]);
        labels_free(&search->labels[side]);
        free(search->gates[side].at);
    }
    free(search->legs.at);
    free(search);
}

ALWAYS_INLINE void report(const Climb *search, EventKind kind, Direction side, uint32_t rank,
                          uint64_t cost) {
    if (UNLIKELY(search->setup.observer))
        observe(&search->setup, kind, side, search->hierarchy->node_at[rank], cost, cost, 0);
}

ALWAYS_INLINE void offer(Climb *search, Direction side, SparseLabel label) {
    SparseLabel *found = labels_find(&search->labels[side], label.rank);
    if (label.cost >= lesser_of(found->cost, search->best))
        return;
    labels_set(&search->labels[side], found, label);
    report(search, EVENT_OPEN, side, label.rank, label.cost);
    if (label.rank >= search->hierarchy->summit_rank)
        return;
    heap_push(&search->heaps[side], (QueueEntry){label.cost, label.rank}, 0);
    __builtin_prefetch(hierarchy_links(search->hierarchy, label.rank).at);
}

/* A node that is cheaper to reach from above is on no shortest path upwards. */
static bool is_stalled(const Climb *search, Direction side, Links links, uint64_t cost) {
    bool is = false;
    FOR_EACH_LINK (link, links)
        is |= (link->ways >> !side & 1) &
              (labels_find(&search->labels[side], link->head)->cost + link->cost < cost);
    return is;
}

/* Returns whether the entry was still current. */
static bool settle_next(Climb *search, Direction side) {
    const QueueEntry entry = heap_pop(&search->heaps[side]);
    const uint32_t rank = entry.item;
    if (entry.key > labels_find(&search->labels[side], rank)->cost)
        return false;
    report(search, EVENT_SETTLE, side, rank, entry.key);
    const SparseLabel *other = labels_find(&search->labels[!side], rank);
    if (entry.key + other->cost < search->best) {
        search->best = entry.key + other->cost;
        search->tops[FORWARD] = search->tops[BACKWARD] = rank;
    }
    const Links links = hierarchy_links(search->hierarchy, rank);
    if (is_stalled(search, side, links, entry.key))
        return true;
    labels_reserve(&search->labels[side], links.end - links.at);
    FOR_EACH_LINK (link, links)
        if (link->ways >> side & 1)
            offer(search, side, (SparseLabel){link->head, rank, entry.key + link->cost});
    return true;
}

/* A gate that is cheaper to reach from the nearest one is left out. */
static void list_gates(Climb *search, Direction side) {
    const Hierarchy *hierarchy = search->hierarchy;
    const SparseLabels *labels = &search->labels[side];
    search->gates[side].count = 0;
    LIST_RESERVE(search->gates[side], labels->used.count);
    SparseLabel *gates = search->gates[side].at, nearest = UNUSED_LABEL;
    size_t count = 0;
    for (size_t i = 0; i < labels->used.count; i++) {
        SparseLabel label = labels->slots[labels->used.at[i]];
        if (label.rank < hierarchy->summit_rank)
            continue;
        label.rank -= hierarchy->summit_rank;
        gates[count++] = label;
        nearest = label.cost < nearest.cost ? label : nearest;
    }
    for (size_t i = 0; i < count; i++) {
        const uint32_t from = side == FORWARD ? nearest.rank : gates[i].rank,
                       to = side == FORWARD ? gates[i].rank : nearest.rank;
        const uint64_t detour =
            nearest.cost + hierarchy->summit.costs[from * hierarchy->summit.size + to];
        gates[search->gates[side].count] = gates[i];
        search->gates[side].count += from == to || gates[i].cost < detour;
    }
}

static void cross_summit(Climb *search) {
    const Summit *summit = &search->hierarchy->summit;
    list_gates(search, FORWARD);
    list_gates(search, BACKWARD);
    for (size_t i = 0; i < search->gates[FORWARD].count; i++) {
        const SparseLabel up = search->gates[FORWARD].at[i];
        for (size_t j = 0; j < search->gates[BACKWARD].count; j++) {
            const SparseLabel down = search->gates[BACKWARD].at[j];
            const uint64_t cost =
                up.cost + summit->costs[up.rank * summit->size + down.rank] + down.cost;
            if (cost >= search->best)
                continue;
            search->best = cost;
            search->tops[FORWARD] = search->hierarchy->summit_rank + up.rank;
            search->tops[BACKWARD] = search->hierarchy->summit_rank + down.rank;
        }
    }
}

static uint32_t parent_of(const Climb *search, Direction side, uint32_t rank) {
    return labels_find(&search->labels[side], rank)->parent;
}

/* Lists them from the goal back to the start, and returns that. */
static uint32_t list_legs(Climb *search) {
    const Hierarchy *hierarchy = search->hierarchy;
    const uint32_t base = hierarchy->summit_rank;
    Legs *legs = &search->legs;
    legs->count = 0;
    uint32_t at = search->tops[BACKWARD], next;
    for (; (next = parent_of(search, BACKWARD, at)) != NO_RANK; at = next)
        LIST_APPEND(*legs, leg_between(hierarchy, at, next));
    for (size_t front = 0, back = legs->count; front + 1 < back; front++) {
        const Leg leg = legs->at[front];
        legs->at[front] = legs->at[--back];
        legs->at[back] = leg;
    }
    const uint32_t top = search->tops[FORWARD];
    for (at = search->tops[BACKWARD]; at != top; at = next) {
        next = base + hierarchy->summit.parents[(top - base) * hierarchy->summit.size + at - base];
        LIST_APPEND(*legs, leg_between(hierarchy, next, at));
    }
    for (; (next = parent_of(search, FORWARD, at)) != NO_RANK; at = next)
        LIST_APPEND(*legs, leg_between(hierarchy, next, at));
    return at;
}

static bool unpack(Climb *search, WordList *path) {
    return path_append(path, search->hierarchy->node_at[list_legs(search)]) &&
           unpack_legs(search->setup.index, &search->legs, path);
}

static void run(void *context, const Terminal *start, const Terminal *goal, Answer *answer) {
    Climb *search = context;
    search->best = UNREACHED;
    for (Direction side = FORWARD; side <= BACKWARD; side++) {
        const Terminal *end = side == FORWARD ? start : goal;
        labels_clear(&search->labels[side]);
        heap_reset(&search->heaps[side]);
        for (const Anchor *anchor = end->anchors; anchor < end->anchors + end->anchor_count;
             anchor++)
            offer(search, side,
                  (SparseLabel){search->hierarchy->rank_of[anchor->node], NO_RANK, anchor->cost});
    }
    for (;;) {
        const uint64_t forward = heap_least_key(&search->heaps[FORWARD]),
                       backward = heap_least_key(&search->heaps[BACKWARD]);
        if (lesser_of(forward, backward) >= search->best)
            break;
        answer->settled += settle_next(search, backward < forward ? BACKWARD : FORWARD);
    }
    cross_summit(search);
    if (search->best == UNREACHED)
        return;
    answer->length = search->best;
    answer->outcome = search->setup.wants_only_lengths || unpack(search, &answer->path)
                          ? OUTCOME_FOUND
                          : OUTCOME_NO_MEMORY;
}

const Kernel hierarchy_kernel = {
    .name = "hierarchy",
    .summary = "a contraction hierarchy: prepares once, then searches only upwards from both ends",
    .paper = "Geisberger, Sanders, Schultes and Vetter, Exact routing in large road networks using "
             "contraction hierarchies, Transportation Science 46(3) (2012)",
    .is_complete = true,
    .optimal = PROMISE_ALWAYS,
    .searches_backward = true,
    .prepares_in_parallel = true,
    .prepare = prepare,
    .create = create,
    .run = run,
    .destroy = destroy,
    .release_index = release_index,
};
