/* Jump point search: A* over only those pixels where a shortest path may have to turn.
 *
 * Of the many equal paths it follows the one that takes its diagonal steps first. So a diagonal run
 * may branch into its two straight headings anywhere, but a straight run turns only where a wall
 * beside it ends. That pixel is a jump point. The answer is waypoints.
 */
#include "kernels/search/built_in.h"
#include "kernels/search/octile/lanes.h"
#include "kernels/search/octile/runs.h"
#include "kernels/search/small_heap.h"
#include "kernels/search/tree.h"

enum { ALL_HEADINGS = 0xff, MOST_BENDS = 64 };
#define NO_STOP UINT64_MAX

/* One way to a jump point. Only the cheapest is expanded. */
typedef struct {
    Point point;
    uint64_t cost;
    size_t parent;   /* in the list of jumps */
    unsigned onward; /* a bit for each heading to go on by */
} Jump;

/* What is needed to look along one heading. */
typedef struct {
    const uint8_t *line, *sides[2]; /* the lanes, and the same moved a pixel to either side */
    uint64_t goal;                  /* its place */
} Sight;

typedef struct {
    SearchSetup setup;
    Lanes lanes;
    uint64_t *is_closed; /* a bit for each pixel */
    LIST(Jump) jumps;
    DaryHeap heap;
    WordList ties; /* jumps of the current key, which need not wait in the heap */
    uint64_t key;
    Point goal;
    Sight sights[4]; /* by heading */
} Jumper;

/* A bit for each pixel ahead at which a wall on one side has just ended. */
ALWAYS_INLINE uint64_t openings(const uint8_t *side, uint64_t place) {
    const uint64_t open = lanes_read(side, place);
    return open & ~(open << 1);
}

/* The steps to the next jump point or the goal, or NO_STOP if a wall comes first. */
ALWAYS_INLINE uint64_t steps_to_stop(Sight sight, uint64_t start) {
    for (uint64_t place = start;; place += LANE_SPAN) {
        const uint64_t walls = ~lanes_read(sight.line, place),
                       stops = lane_ahead(walls | openings(sight.sides[0], place) |
                                          openings(sight.sides[1], place));
        if (!stops)
            continue;
        const uint64_t ahead = __builtin_ctzll(stops), steps = place + ahead - start;
        if (UNLIKELY(sight.goal - start <= steps))
            return sight.goal - start;
        return walls >> ahead & 1 ? NO_STOP : steps;
    }
}

/* By heading and sides: straight on, each turn, and the diagonal between the two. */
#define ONWARD(straight, first, second)                                                            \
    {(straight), (straight) | (first), (straight) | (second), (straight) | (first) | (second)}
#define BOTH(a, b) (1 << HEADING_##a | 1 << HEADING_##b)
static const uint8_t ONWARD_HEADINGS[4][4] = {
    ONWARD(1 << HEADING_UP, BOTH(LEFT, UP_LEFT), BOTH(RIGHT, UP_RIGHT)),
    ONWARD(1 << HEADING_DOWN, BOTH(LEFT, DOWN_LEFT), BOTH(RIGHT, DOWN_RIGHT)),
    ONWARD(1 << HEADING_LEFT, BOTH(UP, UP_LEFT), BOTH(DOWN, DOWN_LEFT)),
    ONWARD(1 << HEADING_RIGHT, BOTH(UP, UP_RIGHT), BOTH(DOWN, DOWN_RIGHT))};

ALWAYS_INLINE NodeId node_of(const Jumper *search, Point point) {
    return grid_index(&search->setup.graph->grid, point);
}

ALWAYS_INLINE void report(const Jumper *search, EventKind kind, Point point, uint64_t cost,
                          uint64_t key) {
    observe(&search->setup, kind, FORWARD, node_of(search, point), key, cost, key - cost);
}

ALWAYS_INLINE void offer(Jumper *search, size_t index, Point point, uint64_t cost) {
    const uint64_t key = cost + octile_cost(point, search->goal);
    report(search, EVENT_OPEN, point, cost, key);
    if (key == search->key)
        LIST_APPEND(search->ties, index);
    else
        heap_push(&search->heap, (QueueEntry){key, index}, 0);
}

/* Ends a straight run of so many steps from `point`. A bend in a corridor leaves no choice, so the
 * run goes on round it and spares the heap. It stops after many, since it may be on a ring. */
static void land(Jumper *search, size_t parent, Point point, uint64_t cost, unsigned heading,
                 uint64_t steps) {
    const size_t before = search->jumps.count;
    do {
        point = point_after(point, heading, steps);
        cost += steps * OCTILE_STRAIGHT_COST;
        if (bitmap_test(search->is_closed, node_of(search, point)))
            break;
        const Sight *sight = &search->sights[heading];
        const uint64_t behind = lane_place(&search->lanes.along[heading], point) - 1;
        const unsigned sides =
            (openings(sight->sides[0], behind) >> 1 & 1) | (openings(sight->sides[1], behind) & 2);
        const bool is_bend = !(lanes_read(sight->line, behind) & 4) & (sides != 3) &
                             !point_equals(point, search->goal);
        LIST_APPEND(search->jumps, (Jump){point, cost, parent, ONWARD_HEADINGS[heading][sides]});
        parent = search->jumps.count - 1;
        if (!is_bend || parent > before + MOST_BENDS) {
            offer(search, parent, point, cost);
            return;
        }
        heading = heading_across(heading) + sides - 1;
        steps = steps_to_stop(search->sights[heading],
                              lane_place(&search->lanes.along[heading], point));
    } while (steps != NO_STOP);
    search->jumps.count = before;
}

ALWAYS_INLINE void jump_straight(Jumper *search, size_t parent, Point point, uint64_t cost,
                                 unsigned heading) {
    const uint64_t steps =
        steps_to_stop(search->sights[heading], lane_place(&search->lanes.along[heading], point));
    if (steps != NO_STOP)
        land(search, parent, point, cost, heading, steps);
}

/* A word for the row that a diagonal run is on, and one for its column. */
typedef uint64_t Cross __attribute__((vector_size(16)));

ALWAYS_INLINE Cross cross_read(const uint8_t *bytes, uint64_t in_row, uint64_t in_column) {
    return (Cross){lanes_read(bytes, in_row), lanes_read(bytes, in_column)};
}

/* Not 0 for a line that needs a closer look: no wall is in view, or a side opens before it. */
ALWAYS_INLINE Cross cross_doubts(Cross behind, Cross line, Cross ahead) {
    const Cross run = line & ~(line + 1), opens = (behind >> 1 & ~behind) | (ahead >> 1 & ~ahead) |
                                                  UINT64_C(1) << (LANE_SPAN - 2);
    return opens & run >> 1;
}

/* The lines beside the run slide along with it, so each step reads only the ones ahead. */
static void jump_diagonally(Jumper *search, size_t parent, Jump from, unsigned diagonal) {
    const unsigned upright = heading_upright_part(diagonal), level = heading_level_part(diagonal);
    const Lane *row = &search->lanes.along[level], *column = &search->lanes.along[upright];
    const uint8_t *bytes = search->lanes.bytes;
    const int64_t row_step = row->steps[diagonal], column_step = column->steps[diagonal];
    const uint32_t in_line_with_goal = lesser_of(gap_between(search->goal.x, from.point.x),
                                                 gap_between(search->goal.y, from.point.y));
    uint64_t in_row = lane_place(row, from.point), in_column = lane_place(column, from.point);
    Cross line = cross_read(bytes, in_row, in_column),
          ahead = cross_read(bytes, in_row += row_step - 1, in_column += column_step - 1);
    for (uint32_t taken = 1; ahead[0] & ahead[0] >> 1 & ahead[1] & 1; taken++) {
        const Cross behind = line >> 1;
        line = ahead >> 1;
        ahead = cross_read(bytes, in_row += row_step, in_column += column_step);
        const Cross doubts = cross_doubts(behind, line, ahead);
        if (!UNLIKELY(doubts[0] | doubts[1]) && taken != in_line_with_goal)
            continue;
        const Point point = point_after(from.point, diagonal, taken);
        const uint64_t cost = from.cost + (uint64_t)taken * OCTILE_DIAGONAL_COST;
        if (doubts[0] || taken == in_line_with_goal)
            jump_straight(search, parent, point, cost, level);
        if (doubts[1] || taken == in_line_with_goal)
            jump_straight(search, parent, point, cost, upright);
    }
}

static void expand(Jumper *search, size_t index, Jump from) {
    for (unsigned left = from.onward & 0x0f; left; left &= left - 1)
        jump_straight(search, index, from.point, from.cost, __builtin_ctz(left));
    for (unsigned left = from.onward & 0xf0; left; left &= left - 1)
        jump_diagonally(search, index, from, __builtin_ctz(left));
}

static bool list_waypoints(const Jumper *search, size_t last, WordList *path) {
    const Jump *jumps = search->jumps.at;
    for (size_t at = last; at > 0; at = jumps[at].parent) {
        const Point from = jumps[jumps[at].parent].point, to = jumps[at].point,
                    elbow = octile_elbow(from, to);
        if (!path_reserve(path, 2))
            return false;
        path->at[path->count++] = node_of(search, to);
        path->at[path->count] = node_of(search, elbow);
        path->count += !point_equals(elbow, from) & !point_equals(elbow, to);
    }
    if (!path_append(path, node_of(search, jumps[0].point)))
        return false;
    path_reverse(path);
    return true;
}

static void restart(Jumper *search, Point start, Point goal) {
    for (size_t i = 0; i < search->jumps.count; i++)
        search->is_closed[node_of(search, search->jumps.at[i].point) / 64] = 0;
    search->jumps.count = search->ties.count = 0;
    heap_reset(&search->heap);
    search->goal = goal;
    for (unsigned heading = 0; heading < 4; heading++)
        search->sights[heading].goal = lane_place(&search->lanes.along[heading], goal);
    search->key = octile_cost(start, goal);
    LIST_APPEND(search->jumps, (Jump){start, .onward = ALL_HEADINGS});
    offer(search, 0, start, 0);
}

static void run(void *context, const Terminal *start, const Terminal *goal, Answer *answer) {
    Jumper *search = context;
    restart(search, start->point, goal->point);
    while (search->ties.count > 0 || !heap_is_empty(&search->heap)) {
        const QueueEntry entry =
            search->ties.count > 0
                ? (QueueEntry){search->key, search->ties.at[--search->ties.count]}
                : heap_pop(&search->heap);
        const Jump jump = search->jumps.at[entry.item];
        if (bitmap_test(search->is_closed, node_of(search, jump.point)))
            continue;
        bitmap_set(search->is_closed, node_of(search, jump.point));
        search->key = entry.key;
        answer->settled++;
        report(search, EVENT_SETTLE, jump.point, jump.cost, entry.key);
        if (point_equals(jump.point, goal->point)) {
            answer->length = jump.cost;
            answer->outcome = list_waypoints(search, entry.item, &answer->path) ? OUTCOME_FOUND
                                                                                : OUTCOME_NO_MEMORY;
            return;
        }
        expand(search, entry.item, jump);
    }
}

static void *convert(const SearchSetup *setup) {
    Lanes lanes;
    return lanes_build(&lanes, &setup->graph->grid)
               ? memcpy(ALLOCATE(Lanes, 1), &lanes, sizeof lanes)
               : nullptr;
}

static void release_form(void *lanes) {
    free(((Lanes *)lanes)->bytes);
    free(lanes);
}

static void *create(const SearchSetup *setup) {
    Jumper *search = ALLOCATE(Jumper, 1);
    *search = (Jumper){*setup, *(const Lanes *)setup->form,
                       .is_closed = ALLOCATE_ZEROED(uint64_t, setup->graph->id_count / 64)};
    for (unsigned heading = 0; heading < 4; heading++) {
        const uint8_t *bytes = search->lanes.bytes;
        const int64_t across = search->lanes.along[heading].steps[heading_across(heading)] / 8;
        search->sights[heading] = (Sight){bytes, .sides = {bytes + across, bytes - across}};
    }
    heap_create(&search->heap, 0);
    return search;
}

static void destroy(void *context) {
    Jumper *search = context;
    heap_destroy(&search->heap);
    free(search->is_closed);
    free(search->jumps.at);
    free(search->ties.at);
    free(search);
}

const Kernel jump_points_kernel = {
    .name = "jump-points",
    .summary = "jump point search: A* with eight moves that runs along the bitmap a word at a time",
    .paper = "Harabor and Grastien, Improving jump point search, ICAPS (2014)",
    .is_complete = true,
    .optimal = PROMISE_ALWAYS,
    .needs_bitmap = true,
    .needs_moves = 8,
    .convert = convert,
    .create = create,
    .run = run,
    .destroy = destroy,
    .release_form = release_form,
};
