/* The sides advance in rounds, each blind to the other, so two threads share nothing that is
 * being written, and one thread takes exactly the same steps. Between rounds, each side looks
 * for its newly settled nodes in the other's tree.
 *
 * Once some node is settled by both, the two least keys add up to at least twice the best path,
 * which is the rule for stopping. The first meeting need not be on that path, though; meeting.c
 * finds one that is.
 */
#include "kernels/search/batched/two_sided.h"

#include "core/parallel.h"
#include "kernels/search/batched/meeting.h"

typedef struct {
    Frontier sides[2];
    bool has_met[2]; /* as each side saw it */
    NodeId meeting;
    WordList halves[2];
    uint64_t half_costs[2];
    bool has_room[2];     /* for each half */
    uint64_t round_limit; /* play() stops when a side has settled this many */
} TwoSided;

enum { WORTH_A_SECOND_THREAD = 4096, BYTES_APART = 256, MOST_DECOYS = 32 };

/* An allocator puts two small queues side by side, and two threads that then share a cache line
 * take up to twice as long. So empty queues hold the places near the first while the second is
 * made. */
static size_t crowd_around(const Frontier *first, void **decoys) {
    size_t count = 0;
    while (count < MOST_DECOYS) {
        void *decoy = first->queue_type->create(1);
        if (gap_between((uintptr_t)decoy, (uintptr_t)first->queue) >= BYTES_APART) {
            first->queue_type->destroy(decoy);
            break;
        }
        decoys[count++] = decoy;
    }
    return count;
}

void *two_sided_create(const SearchSetup *setup, const QueueType *queue, KeyOrder order) {
    SearchSetup own = *setup;
    own.queue = queue ? queue : setup->queue;
    TwoSided *search = memory_aligned(sizeof *search);
    Frontier *forward = &search->sides[FORWARD];
    frontier_create(forward, &own, FORWARD, order);
    void *decoys[MOST_DECOYS];
    size_t decoy_count =
        search_team_size(setup) > 1 && setup->graph->node_count > WORTH_A_SECOND_THREAD
            ? crowd_around(forward, decoys)
            : 0;
    frontier_create(&search->sides[BACKWARD], &own, BACKWARD, order);
    while (decoy_count > 0)
        forward->queue_type->destroy(decoys[--decoy_count]);
    return search;
}

void two_sided_destroy(void *context) {
    TwoSided *search = context;
    frontier_destroy(&search->sides[FORWARD]);
    frontier_destroy(&search->sides[BACKWARD]);
    free(search);
}

/* The last round may overshoot the meeting, so a round is a small share of the work so far. */
static size_t round_size(const Frontier *side) {
    return lesser_of(FRONTIER_ROUND, 1 + side->settled_total / 32);
}

static bool has_met(const Frontier *side, const SearchTree *other) {
    const ViewKind view = other->graph->view;
    uint8_t marks = 0;
#define GATHER_MARKS(view)                                                                         \
    for (size_t i = 0; i < side->settled_count; i++)                                               \
    marks |= other->marks[view_node(view, side->settled[i])]
    SWITCH_ON_VIEW(view, GATHER_MARKS)
    return marks != 0;
}

static bool is_over(const TwoSided *search) {
    return search->has_met[FORWARD] || search->has_met[BACKWARD] ||
           search->sides[FORWARD].is_exhausted || search->sides[BACKWARD].is_exhausted;
}

static void play(void *context) {
    TwoSided *search = context;
    for (bool done = false; !done;) {
#pragma omp for schedule(static)
        for (int side = FORWARD; side <= BACKWARD; side++)
            frontier_advance(&search->sides[side], round_size(&search->sides[side]));
#pragma omp for schedule(static)
        for (int side = FORWARD; side <= BACKWARD; side++)
            search->has_met[side] = has_met(&search->sides[side], &search->sides[!side].tree);
        done = is_over(search) || search->sides[FORWARD].settled_total >= search->round_limit;
#pragma omp barrier
    }
}

static void climb_half(void *context, size_t side) {
    TwoSided *search = context;
    WordList half = search->halves[side];
    search->has_room[side] =
        tree_climb(&search->sides[side].tree, search->meeting, &half, &search->half_costs[side]);
    if (side == FORWARD && search->has_room[side])
        path_reverse(&half);
    search->halves[side] = half;
}

static void join_halves(TwoSided *search, int threads, Answer *answer) {
    search->halves[FORWARD] = answer->path;
    search->halves[BACKWARD] = (WordList){};
    parallel_parts(threads, 2, climb_half, search);
    answer->path = search->halves[FORWARD];
    const WordList *rest = &search->halves[BACKWARD];
    const bool has_room = search->has_room[FORWARD] && search->has_room[BACKWARD] &&
                          path_reserve(&answer->path, rest->count);
    for (size_t i = 1; has_room && i < rest->count; i++)
        answer->path.at[answer->path.count++] = rest->at[i];
    free(rest->at);
    answer->outcome = has_room ? OUTCOME_FOUND : OUTCOME_NO_MEMORY;
    answer->length = search->half_costs[FORWARD] + search->half_costs[BACKWARD];
}

/* At the first node that the other side settles, so that a side which stops has met it. */
static void stop_at_other(Frontier *side, const Frontier *other) {
    side->targets[0] = side->targets[1] = view_node(other->setup.graph->view, other->ties.at[0]);
}

void two_sided_run(void *context, const Terminal *start, const Terminal *goal, Answer *answer) {
    TwoSided *search = context;
    frontier_restart(&search->sides[FORWARD], start, goal);
    frontier_restart(&search->sides[BACKWARD], goal, start);
    stop_at_other(&search->sides[FORWARD], &search->sides[BACKWARD]);
    stop_at_other(&search->sides[BACKWARD], &search->sides[FORWARD]);

    search->round_limit = WORTH_A_SECOND_THREAD;
    parallel_team(1, play, search);
    int threads =
        is_over(search) ? 1 : (int)lesser_of(2, search_team_size(&search->sides[FORWARD].setup));
    search->round_limit = UINT64_MAX;
    if (!is_over(search))
        parallel_team(threads, play, search);

    answer->settled = search->sides[FORWARD].settled_total + search->sides[BACKWARD].settled_total;
    if (!search->has_met[FORWARD] && !search->has_met[BACKWARD])
        return;
    search->meeting = best_meeting(&search->sides[FORWARD], &search->sides[BACKWARD]);
    if (search->meeting != NO_NODE)
        join_halves(search, threads, answer);
    /* A path may also cross between the trees within the corridor of a terminal. */
    if (!goal->is_node)
        tree_answer(&search->sides[FORWARD].tree, goal, answer);
    if (!start->is_node)
        tree_answer(&search->sides[BACKWARD].tree, start, answer);
    assert(answer->outcome != OUTCOME_NO_PATH && "the sides have met, so some path crosses");
}
