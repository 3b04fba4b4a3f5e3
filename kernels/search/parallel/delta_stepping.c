/* The near-far method of Davidson, Baxter, Garland and Owens: a shortest path, on any number of
 * threads. It is Meyer and Sanders's delta-stepping with two piles in place of a row of buckets,
 * and with no split between light and heavy arcs.
 *
 * Each round relaxes, in any order, every arrival that costs less than a limit, and then the
 * limit rises by delta. A node reached more cheaply later is expanded again. Every node has one
 * owner, which alone reads and writes its state; arrivals at other owners' nodes are posted, and
 * read after the round's one barrier. So there are no atomics, and the steps do not depend on
 * timing.
 *
 * Delta adapts. It grows while rounds are too short to pay for a barrier, and shrinks when too much
 * is expanded twice. While the frontier is too narrow to share, as on a perfect maze, the first
 * owner takes every node and there is no team.
 */
#include "core/parallel.h"
#include "kernels/search/parallel/labels.h"

enum {
    MOST_OWNERS = 256,
    BATCH = 256,
    BLOCKS_PER_OWNER = 8,
    SHORT_ROUND = 30000,
    WIDE_FRONTIER = 512,
    NARROW_FRONTIER = 128
};

typedef struct {
    uint64_t waiting, least_waiting, expanded, repeated;
    uint64_t goal_cost; /* UINT64_MAX except from the owner of an anchor of the goal */
} Report;

typedef struct {
    WordList near, far, fresh; /* of visits */
    WordList *posted[2];       /* by the round's parity, then by owner */
    Report reports[2];
    WordList marked;
    bool marked_too_many;
} __attribute__((aligned(128))) Owner;

typedef struct {
    uint64_t round, limit, delta, expanded;
    bool is_shared, has_new_owners, is_over;
} Schedule;

typedef struct {
    SearchSetup setup;
    SearchTree tree;
    Labels labels;
    const Terminal *goal;
    Schedule schedule;
    size_t owner_count;
    unsigned block_shift; /* ids are dealt out in blocks, which are bands of rows in a maze */
    uint8_t owner_of_block[2][MOST_OWNERS]; /* when the nodes are not shared, and when they are */
    Owner *owners;
} DeltaStepping;

static size_t owner_of(const DeltaStepping *search, Schedule now, NodeId node) {
    return search->owner_of_block[now.is_shared][(node >> search->block_shift) % MOST_OWNERS];
}

static void *create(const SearchSetup *setup) {
    DeltaStepping *search = ALLOCATE_ZEROED(DeltaStepping, 1);
    size_t owners = search->owner_count = lesser_of(setup->threads, MOST_OWNERS);
    search->setup = *setup;
    tree_create(&search->tree, setup->graph, FORWARD);
    search->labels = labels_create(setup->graph);
    search->block_shift =
        63 - __builtin_clzll(setup->graph->id_count / (owners * BLOCKS_PER_OWNER) | 4);
    for (size_t block = 0; block < MOST_OWNERS; block++)
        search->owner_of_block[true][block] = block % owners;
    search->owners = memory_aligned(owners * sizeof(Owner));
    for (size_t i = 0; i < owners; i++) {
        WordList *posted = memory_aligned(2 * owners * sizeof(WordList));
        for (size_t box = 0; box < 2 * owners; box++)
            posted[box] = (WordList){};
        search->owners[i] = (Owner){.posted = {posted, posted + owners}};
    }
    return search;
}

static void destroy(void *context) {
    DeltaStepping *search = context;
    for (Owner *owner = search->owners; owner < search->owners + search->owner_count; owner++) {
        for (size_t box = 0; box < 2 * search->owner_count; box++)
            free(owner->posted[0][box].at);
        free(owner->posted[0]);
        free(owner->near.at);
        free(owner->far.at);
        free(owner->fresh.at);
        free(owner->marked.at);
    }
    tree_destroy(&search->tree);
    free(search->labels.at);
    free(search->owners);
    free(search);
}

/* Sorts visits into this owner's near and far piles and other owners' post. They may be the far
 * pile itself, just emptied. With `are_own`, this owner has dealt and fetched them before. */
ALWAYS_INLINE void deal(ViewKind view, const DeltaStepping *search, size_t me, Schedule now,
                        const VisitWord *visits, size_t words, bool are_own) {
    Owner *owner = &search->owners[me];
    const Graph graph = *search->setup.graph;

    const Labels labels = search->labels;
    const uint8_t *const owner_of_block = search->owner_of_block[now.is_shared];
    const unsigned block_shift = search->block_shift;
    LIST_RESERVE(owner->near, words);
    LIST_RESERVE(owner->far, words);
    VisitWord *near = owner->near.at + owner->near.count, *far = owner->far.at + owner->far.count;
    for (size_t i = 0; i < words; i += visit_words(view)) {
        const Visit next = visit_read(view, visits + i);
        NodeId node = view_node(view, next.arrival);
        if (!are_own && UNLIKELY(owner_of_block[(node >> block_shift) % MOST_OWNERS] != me)) {
            Report *report = &owner->reports[now.round % 2];
            visits_append(view, &owner->posted[now.round % 2][owner_of(search, now, node)], next);
            report->waiting++;
            report->least_waiting = lesser_of(report->least_waiting, next.cost);
            continue;
        }
        if (!are_own) {
            if (view == VIEW_NETWORK && now.is_shared)
                view_prefetch_first_out(view, &graph, FORWARD, node);
            else
                view_prefetch(view, &graph, FORWARD, node);
            __builtin_prefetch(label_place(view, labels, node));
        }

        const bool is_near = next.cost < now.limit;
        near = visit_keep_if(view, is_near, next, near);
        far = visit_keep_if(view, true, next, far) - visit_words(view) * is_near;
    }
    owner->near.count = near - owner->near.at;
    owner->far.count = far - owner->far.at;
}

/* Keeps, in place, the visits that improve on their nodes' costs. Returns their end. */
ALWAYS_INLINE VisitWord *improve(ViewKind view, Labels labels, VisitWord *first,
                                 const VisitWord *end, Report *report) {
    VisitWord *kept = first, reached = 0;
    FOR_EACH_VISIT (view, at, first, end) {
        const Visit next = visit_read(view, at);
        const uint64_t known = label_lower(view, labels, visit_node(view, at), next.cost);
        kept = visit_keep_if(view, next.cost < known, next, kept);
        reached += known == label_infinity(view, labels);
    }
    const size_t improved = (kept - first) / visit_words(view);
    report->expanded += improved;
    report->repeated += improved - reached;
    return kept;
}

/* Notes what the next query must clear, until that is too much to be worth a list. */
static void note_marked(const SearchTree *tree, Owner *owner, const VisitWord *first,
                        const VisitWord *end) {
    const ViewKind view = tree->graph->view;
    owner->marked_too_many |= !tree_can_list(tree, owner->marked.count);
    if (!owner->marked_too_many)
        FOR_EACH_VISIT (view, at, first, end)
            LIST_APPEND(owner->marked, visit_read(view, at).arrival);
}

ALWAYS_INLINE void play_round_as(ViewKind view, DeltaStepping *search, size_t me, Schedule now) {
    const Graph graph = *search->setup.graph;
    const SearchTree tree = search->tree;
    Owner *owner = &search->owners[me];
    Report *report = &owner->reports[now.round % 2];
    *report = (Report){.least_waiting = UINT64_MAX, .goal_cost = UINT64_MAX};
    for (size_t other = 0; other < search->owner_count; other++)
        owner->posted[now.round % 2][other].count = 0;
    size_t waiting = owner->far.count;
    owner->far.count = 0;
    if (now.has_new_owners)
        deal(view, search, me, now, owner->far.at, waiting, false);
    else
        deal(view, search, me, now, owner->far.at, waiting, true);
    for (size_t other = 0; other < search->owner_count; other++) {
        const WordList *post = &search->owners[other].posted[(now.round + 1) % 2][me];
        deal(view, search, me, now, post->at, post->count, false);
    }

    for (size_t done = 0, words; done < owner->near.count; done += words) {
        words = lesser_of(BATCH * visit_words(view), owner->near.count - done);
        VisitWord *const batch = owner->near.at + done, *end = owner->fresh.at;
        const VisitWord *const kept = improve(view, search->labels, batch, batch + words, report);
        note_marked(&search->tree, owner, batch, kept);
        if (view == VIEW_NETWORK)
            FOR_EACH_VISIT (view, at, batch, kept)
                tree_prefetch_network_node(&tree, &graph, visit_node(view, at));
        FOR_EACH_VISIT (view, at, batch, kept) {
            const Visit visit = visit_read(view, at);
            tree_mark(view, &tree, visit.arrival);
            if (view == VIEW_NETWORK) {
                owner->fresh.count = end - owner->fresh.at;
                LIST_RESERVE(owner->fresh, successors_room(&graph, 1));
                end = owner->fresh.at + owner->fresh.count;
            }
            end = list_successors(view, &graph, FORWARD, visit, visit_node(view, at) == tree.root,
                                  false, end);
        }
        if (UNLIKELY(search->setup.observer)) {
            FOR_EACH_VISIT (view, at, batch, kept)
                observe(&search->setup, EVENT_SETTLE, FORWARD, visit_node(view, at),
                        visit_read(view, at).cost, visit_read(view, at).cost, 0);
            search->setup.observer->counts.pushes += (end - owner->fresh.at) / visit_words(view);
        }
        deal(view, search, me, now, owner->fresh.at, end - owner->fresh.at, false);
    }
    owner->near.count = 0;

    uint64_t least = report->least_waiting;
    for (size_t i = 0; i < owner->far.count; i += visit_words(view))
        least = lesser_of(least, visit_read(view, owner->far.at + i).cost);
    report->least_waiting = least;
    report->waiting += owner->far.count / visit_words(view);
    for (unsigned i = 0; i < search->goal->anchor_count; i++) {
        const Anchor *anchor = &search->goal->anchors[i];
        if (owner_of(search, now, anchor->node) == me && tree.marks[anchor->node])
            report->goal_cost = lesser_of(
                report->goal_cost, label_of(view, search->labels, anchor->node) + anchor->cost);
    }
}

/* Every thread works this out for itself from the same reports. */
static Schedule next_schedule(const DeltaStepping *search, Schedule now) {
    Report all = {.least_waiting = UINT64_MAX, .goal_cost = UINT64_MAX};
    for (size_t i = 0; i < search->owner_count; i++) {
        const Report *report = &search->owners[i].reports[now.round % 2];
        all.least_waiting = lesser_of(all.least_waiting, report->least_waiting);
        all.goal_cost = lesser_of(all.goal_cost, report->goal_cost);
        all.waiting += report->waiting;
        all.expanded += report->expanded;
        all.repeated += report->repeated;
    }
    Observer *observer = search->setup.observer;
    if (observer)
        observer->counts.peak_items = greater_of(observer->counts.peak_items, all.waiting);
    /* A short query must not run far past its goal, so early rounds aim lower. */
    uint64_t aim =
        lesser_of(SHORT_ROUND * (now.is_shared ? search->owner_count : 1), 16 + now.expanded / 8);
    if (all.repeated * 10 > all.expanded || all.expanded > 4 * aim)
        now.delta -= now.delta / 4;
    else if (all.expanded < aim && now.delta < UINT64_C(1) << 50)
        now.delta += 1 + now.delta / 4;
    now.has_new_owners =
        now.is_shared ? all.waiting < NARROW_FRONTIER : all.waiting >= WIDE_FRONTIER;
    now.is_shared ^= now.has_new_owners;
    now.is_over = all.least_waiting >= all.goal_cost;
    now.limit = lesser_of(all.least_waiting + now.delta, all.goal_cost);
    now.expanded += all.expanded;
    now.round++;
    return now;
}

static void play(void *context) {
    DeltaStepping *search = context;
    Schedule now = search->schedule;
    const bool is_shared = now.is_shared;
    do {
#pragma omp for schedule(static)
        for (size_t me = 0; me < search->owner_count; me++) {
#define PLAY_ROUND(view) play_round_as(view, search, me, now)
            SWITCH_ON_VIEW(search->setup.graph->view, PLAY_ROUND)
        }
        now = next_schedule(search, now);
    } while (!now.is_over && now.is_shared == is_shared);
#pragma omp single nowait
    search->schedule = now;
}

static void run(void *context, const Terminal *start, const Terminal *goal, Answer *answer) {
    DeltaStepping *search = context;
    labels_clear(search->labels, &search->tree);
    tree_restart(&search->tree, start);
    for (Owner *owner = search->owners; owner < search->owners + search->owner_count; owner++) {
        owner->far.count = owner->fresh.count = owner->marked.count = 0;
        owner->marked_too_many = false;
        LIST_RESERVE(owner->fresh, successors_room(search->setup.graph, BATCH));
        for (size_t box = 0; box < 2 * search->owner_count; box++)
            owner->posted[0][box].count = 0;
    }
    const ViewKind view = search->setup.graph->view;
    for (unsigned i = 0; i < start->anchor_count; i++)
        visits_append(view, &search->owners[0].far, anchor_visit(view, &start->anchors[i]));
    search->goal = goal;
    search->schedule = (Schedule){.limit = 1, .delta = 1};
    while (!search->schedule.is_over)
        parallel_team(search->schedule.is_shared ? search_team_size(&search->setup) : 1, play,
                      search);

    for (Owner *owner = search->owners; owner < search->owners + search->owner_count; owner++) {
        search->tree.touched_too_many |= owner->marked_too_many;
        tree_note_marked(&search->tree, owner->marked.at, owner->marked.count);
    }
    answer->settled = search->schedule.expanded;
    tree_answer(&search->tree, goal, answer);
}

const Kernel delta_stepping_kernel = {
    .name = "delta-stepping",
    .summary = "near-far: relaxes a band of costs at a time, on any number of threads",
    .paper =
        "Davidson, Baxter, Garland and Owens, Work-efficient parallel GPU methods for "
        "single-source shortest paths, IPDPS (2014); after Meyer and Sanders, Delta-stepping: a "
        "parallelizable shortest path algorithm, Journal of Algorithms 49(1) (2003)",
    .is_complete = true,
    .optimal = PROMISE_ALWAYS,
    .is_parallel = true,
    .bytes_per_node = 9,
    .create = create,
    .run = run,
    .destroy = destroy,
};
