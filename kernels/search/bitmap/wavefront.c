/* Breadth-first search on the bitmap, a tile at a time, from both ends: returns a shortest path.
 *
 * The two waves advance in rounds, each blind to the other, so two threads share nothing that is
 * being written, and one thread takes exactly the same steps.
 */
#include "core/parallel.h"
#include "kernels/search/bitmap/rounds.h"
#include "kernels/search/bitmap/turns.h"
#include "kernels/search/bitmap/wave.h"
#include "kernels/search/built_in.h"

typedef struct {
    Wave *waves[2];
} Wavefront;

static void *create(const SearchSetup *setup) {
    Wavefront *search = ALLOCATE(Wavefront, 1);
    *search = (Wavefront){{wave_create(setup, FORWARD), wave_create(setup, BACKWARD)}};
    return search;
}

static void destroy(void *context) {
    Wavefront *search = context;
    wave_destroy(search->waves[FORWARD]);
    wave_destroy(search->waves[BACKWARD]);
    free(search);
}

static void advance(void *context, size_t side) {
    Wave *wave = ((Wavefront *)context)->waves[side];
    wave_advance(wave, round_quota(wave->steps_so_far));
}

/* A shortest path crosses the forward wave's last level, unless that has passed the goal. */
static bool have_met(const Wave *forward, const Wave *backward) {
    return wave_has_reached(forward, backward->source) ||
           wave_find_contact(forward, forward->last_level, backward, &(Point){});
}

/* Where one wave first touches all that the other has reached, it is on a shortest path. The waves
 * had not met before this round, so one of these two looks finds that first touch. */
static Point first_touch(Wave *forward, const Wave *backward) {
    Point touch;
    wave_toggle_round(forward);
    if (wave_find_contact(backward, 0, forward, &touch))
        return touch;
    wave_toggle_round(forward);
    wave_find_contact(forward, 0, backward, &touch);
    return touch;
}

static bool is_spent(const Wave *wave) {
    return wave->taken == wave->steps.count;
}

static void run(void *context, const Terminal *start, const Terminal *goal, Answer *answer) {
    Wavefront *search = context;
    Wave *forward = search->waves[FORWARD], *backward = search->waves[BACKWARD];
    wave_restart(forward, start->point);
    wave_restart(backward, goal->point);
    int threads = 1;
    bool has_met = false;
    while (!has_met && !is_spent(forward) && !is_spent(backward)) {
        threads = round_threads(&forward->setup, forward->steps_so_far);
        parallel_parts(threads, 2, advance, search);
        has_met = have_met(forward, backward);
    }
    answer->settled = forward->settled + backward->settled;
    if (!has_met)
        return;
    const Point touch = first_touch(forward, backward);
    const Descent descents[] = {{forward, touch, forward->depth},
                                {backward, touch, backward->depth}};
    answer_from_descents(answer, &forward->setup.graph->grid, wave_descend, descents, threads);
}

const Kernel wavefront_kernel = {
    .name = "wavefront",
    .summary = "breadth-first on the bitmap, 64 pixels at a time, from both ends; for open rooms",
    .paper = "Lee, An algorithm for path connections and its applications, IRE Transactions on "
             "Electronic Computers 10(3) (1961)",
    .is_complete = true,
    .optimal = PROMISE_ALWAYS,
    .is_parallel = true,
    .searches_backward = true,
    .needs_bitmap = true,
    .needs_moves = 4,
    .create = create,
    .run = run,
    .destroy = destroy,
};
