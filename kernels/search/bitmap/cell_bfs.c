/* Breadth-first search over the cells of a maze, from both ends: returns a shortest path.
 *
 * Both sides write to one byte for each cell. They take a round each in turn, and the first cell
 * that one finds the other's is on a shortest path. Until then neither affects the other, so two
 * threads take their rounds at once. The round in which they touch is undone and taken in turn, so
 * the answer is that of one thread.
 */
#include <string.h>

#include "core/error.h"
#include "core/parallel.h"
#include "kernels/search/bitmap/cell_tree.h"
#include "kernels/search/bitmap/rounds.h"
#include "kernels/search/bitmap/turns.h"
#include "kernels/search/built_in.h"

/* A cell's byte has its doors, then the heading by which it was entered, then whose it is. */
enum { ENTERED_SHIFT = 4, OWNER_SHIFT = 6, OWNED = 3 << OWNER_SHIFT };

typedef struct CellSearch CellSearch;

typedef struct {
    alignas(128) const CellSearch *search;
    Direction direction;
    Roots roots;
    LIST(Entry) entries;                 /* of this round, and then those that are queued */
    size_t taken, first_queued, contact; /* the last is `taken` if there was none */
    uint64_t depth, settled, entries_so_far;
    uint64_t round_depth, round_settled;
} Side;

struct CellSearch {
    Side sides[2];
    SearchSetup setup;
    Cells cells;
};

static uint8_t claim_of(const Side *side, Entry entry) {
    return 1 << (OWNER_SHIFT + side->direction) | entry % 4 << ENTERED_SHIFT;
}

/* Queues the cells behind these doors. It writes four entries whatever their number. */
static inline Entry *queue_onward(const CellSearch *search, Entry entry, unsigned doors,
                                  Entry *tail) {
    *(FourEntries *)tail = cells_onward(&search->cells, entry, doors);
    return tail + __builtin_popcount(doors);
}

/* A cell may be queued twice. Its second entry then changes nothing, with no branch to guess. */
static void take_level(Side *side) {
    const CellSearch *search = side->search;
    const size_t end = side->entries.count;
    LIST_RESERVE(side->entries, 4 * (end - side->taken));
    uint8_t *const cells = search->cells.doors;
    const unsigned owner = claim_of(side, 0);
    Entry *const stop = side->entries.at + end, *tail = stop;
    uint64_t unclaimed = 0;
    for (const Entry *next = side->entries.at + side->taken; next < stop; next++) {
        const Entry entry = *next, heading = entry % 4;
        const unsigned cell = __atomic_load_n(&cells[entry / 4], __ATOMIC_RELAXED),
                       is_new = -(unsigned)(cell <= DOORS);
        __atomic_store_n(&cells[entry / 4], cell | (is_new & (owner | heading << ENTERED_SHIFT)),
                         __ATOMIC_RELAXED);
        unclaimed += is_new & 1;
        tail = queue_onward(search, entry, cell & is_new & doors_ahead(entry), tail);
    }
    side->round_settled +=
        search->cells.layout.pitch * unclaimed; /* each cell, and any door before it */
    side->taken = end;
    side->entries.count = tail - side->entries.at;
}

static bool has_claimed(const Side *side, Entry entry) {
    return (side->search->cells.doors[entry / 4] & ~DOORS) == claim_of(side, entry);
}

static void observe_level(const Side *side, size_t first) {
    const CellSearch *search = side->search;
    const uint64_t depth =
        search->cells.layout.pitch * (side->depth + side->round_depth + 1) + side->roots.is_door;
    for (const Entry *entry = side->entries.at + first; entry < side->entries.at + side->taken;
         entry++)
        if (has_claimed(side, *entry)) {
            const Point at = cell_point(search->cells.layout, *entry / 4);
            if (search->cells.layout.pitch == 2)
                observe_pixel(&search->setup, side->direction, point_step(at, *entry % 4 ^ 1),
                              depth - 1);
            observe_pixel(&search->setup, side->direction, at, depth);
        }
}

static void take_round(void *context, size_t direction) {
    Side *side = &((CellSearch *)context)->sides[direction];
    const size_t quota = round_quota(side->entries_so_far);
    for (; side->taken < lesser_of(quota, side->entries.count); side->round_depth++) {
        const size_t first = side->taken;
        take_level(side);
        if (is_watched(&side->search->setup))
            observe_level(side, first);
    }
}

static void find_contact(void *context, size_t direction) {
    CellSearch *search = context;
    Side *side = &search->sides[direction];
    const uint8_t owner = claim_of(side, 0);
    size_t i = 0;
    while (i < side->taken && search->cells.doors[side->entries.at[i] / 4] & owner)
        i++;
    side->contact = i;
}

static bool has_contact(const Side *side) {
    return side->contact < side->taken;
}

static void begin_round(Side *side) {
    side->entries.count -= side->taken;
    memmove(side->entries.at, side->entries.at + side->taken, side->entries.count * sizeof(Entry));
    side->first_queued = side->entries.count;
    side->entries_so_far += side->taken;
    side->depth += side->round_depth;
    side->settled += side->round_settled;
    side->taken = side->contact = side->round_depth = side->round_settled = 0;
}

static void undo_round(Side *side) {
    for (size_t i = 0; i < side->taken; i++)
        if (has_claimed(side, side->entries.at[i]))
            side->search->cells.doors[side->entries.at[i] / 4] &= DOORS;
    side->entries.count = side->first_queued;
    side->taken = side->contact = side->round_depth = side->round_settled = 0;
}

/* Returns the side that touched the other, or NULL. */
static const Side *play_round(CellSearch *search, int threads) {
    Side *sides = search->sides;
    if (threads > 1) {
        parallel_parts(threads, 2, take_round, search);
        parallel_parts(threads, 2, find_contact, search);
        if (!has_contact(&sides[FORWARD]) && !has_contact(&sides[BACKWARD]))
            return nullptr;
        undo_round(&sides[FORWARD]);
        undo_round(&sides[BACKWARD]);
    }
    for (Direction direction = FORWARD; direction <= BACKWARD; direction++) {
        take_round(search, direction);
        find_contact(search, direction);
        if (has_contact(&sides[direction]))
            return &sides[direction];
    }
    return nullptr;
}

/* A root's byte may be the other side's, if the two share it. */
static unsigned entered_by(const void *context, uint32_t cell) {
    const Side *side = context;
    for (unsigned i = 0; i < side->roots.count; i++)
        if (side->roots.at[i].entry / 4 == cell)
            return side->roots.at[i].entry % 4;
    return side->search->cells.doors[cell] >> ENTERED_SHIFT & 3;
}

static uint64_t *descend(const void *context, Point from, uint64_t *turns) {
    const Side *side = context;
    return descend_cells(&side->search->cells, entered_by, side, from, side->roots.source, turns);
}

static Descent descent_of(const Side *side, Point from) {
    return (Descent){side, from, side->depth + side->round_depth + 1};
}

static void release_cells(Side *side) {
    const CellSearch *search = side->search;
    const CellRange used =
        cells_within(search->cells.layout, side->roots.source, side->depth + side->round_depth);
    uint8_t *cells = search->cells.doors;
    for (uint64_t i = used.first; side->settled > 0 && i < used.end; i++)
        cells[i] &= DOORS;
    *side =
        (Side){search, side->direction, .entries = {side->entries.at, 0, side->entries.capacity}};
}

/* Claims the roots. Returns false, having set `shared`, if one is the other side's root too. */
static bool plant(Side *side, Point source, Point *shared) {
    const CellSearch *search = side->search;
    side->roots = roots_of(&search->cells, source);
    LIST_RESERVE(side->entries, 8);
    for (const Root *root = side->roots.at; root < side->roots.at + side->roots.count; root++) {
        *shared = root->at;
        if (search->cells.doors[root->entry / 4] & OWNED)
            return false;
        search->cells.doors[root->entry / 4] |= claim_of(side, root->entry);
        side->entries.count =
            queue_onward(search, root->entry, root->doors, side->entries.at + side->entries.count) -
            side->entries.at;
        side->settled++;
        observe_pixel(&search->setup, side->direction, root->at, side->roots.is_door);
    }
    return true;
}

static bool is_spent(const Side *side) {
    return side->taken == side->entries.count;
}

/* Sets the two cells from which the sides descend. */
static bool meet(CellSearch *search, Query query, Point ends[2], int *threads) {
    Side *forward = &search->sides[FORWARD], *backward = &search->sides[BACKWARD];
    if (!plant(forward, query.start, ends) || !plant(backward, query.goal, ends)) {
        ends[1] = ends[0];
        return true;
    }
    while (!is_spent(forward) && !is_spent(backward)) {
        begin_round(forward);
        begin_round(backward);
        *threads = round_threads(&search->setup, forward->entries_so_far);
        const Side *side = play_round(search, *threads);
        if (side) {
            const Entry entry = side->entries.at[side->contact];
            ends[!side->direction] = cell_point(search->cells.layout, entry / 4);
            ends[side->direction] =
                cell_point(search->cells.layout, cell_before(&search->cells, entry));
            return true;
        }
    }
    return false;
}

static void run(void *context, const Terminal *start, const Terminal *goal, Answer *answer) {
    CellSearch *search = context;
    Side *forward = &search->sides[FORWARD], *backward = &search->sides[BACKWARD];
    const Grid *grid = &search->setup.graph->grid;
    const Query query = {start->point, goal->point};
    if (answer_if_at_goal(answer, grid, query))
        return;
    release_cells(forward);
    release_cells(backward);
    Point ends[2];
    int threads = 1;
    if (meet(search, query, ends, &threads))
        answer_from_descents(
            answer, grid, descend,
            (Descent[]){descent_of(forward, ends[FORWARD]), descent_of(backward, ends[BACKWARD])},
            threads);
    answer->settled =
        forward->settled + forward->round_settled + backward->settled + backward->round_settled;
}

static bool accepts(const SearchSetup *setup) {
    return cells_fit(&setup->graph->grid, 1) || FAIL_IN("cell-bfs");
}

static void *create(const SearchSetup *setup) {
    CellSearch *search = memory_aligned(sizeof *search);
    *search =
        (CellSearch){.sides = {{search, .direction = FORWARD}, {search, .direction = BACKWARD}},
                     .setup = *setup};
    cells_create(&search->cells, &setup->graph->grid, search_team_size(setup));
    return search;
}

static void destroy(void *context) {
    CellSearch *search = context;
    free(search->sides[FORWARD].entries.at);
    free(search->sides[BACKWARD].entries.at);
    free(search->cells.doors);
    free(search);
}

const Kernel cell_bfs_kernel = {
    .name = "cell-bfs",
    .summary = "breadth-first on a byte for each cell, from both ends; for thin-walled mazes",
    .paper = "Moore, The shortest path through a maze (1959)",
    .is_complete = true,
    .optimal = PROMISE_ALWAYS,
    .is_parallel = true,
    .searches_backward = true,
    .needs_bitmap = true,
    .needs_moves = 4,
    .accepts = accepts,
    .create = create,
    .run = run,
    .destroy = destroy,
};
