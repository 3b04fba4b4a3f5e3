/* A subgoal graph with a contraction hierarchy over it. The answer has every pixel.
 *
 * The graph joins the subgoals that reach each other directly. A query finds those that its two
 * ends reach, climbs the hierarchy from them, and fills in the open ground between the subgoals of
 * the path.
 */
#include "kernels/search/built_in.h"
#include "kernels/search/octile/runs.h"
#include "kernels/search/octile/subgoal_map.h"
#include "kernels/search/prepared/climb.h"
#include "kernels/search/prepared/contraction.h"

enum { USUAL_LINKS = 16 }; /* of a subgoal, for planning */

typedef struct {
    SubgoalMap map;
    Hierarchy *hierarchy;
} SubgoalIndex;

typedef struct {
    const SubgoalMap *map;
    Climb *climb;
    bool wants_only_lengths;
    Points found;
    WordList subgoals; /* of the path */
} SubgoalSearch;

static void link_subgoal(const void *context, uint32_t id, Remaining *made, LinkList *links) {
    const SubgoalMap *map = context;
    const Point place = map->places.at[id];
    Points found = {};
    *made = (Remaining){id, .is_stale = true};
    list_direct_subgoals(map, place, &found);
    for (size_t i = 0; i < found.count; i++)
        LIST_APPEND(*links, (Link){subgoal_id(map, found.at[i]), NO_MIDDLE, BOTH_WAYS,
                                   octile_cost(place, found.at[i])});
    free(found.at);
}

static void release_index(void *context) {
    SubgoalIndex *index = context;
    hierarchy_free(index->hierarchy);
    subgoal_map_free(&index->map);
    free(index);
}

static bool contract_subgoals(SubgoalIndex *index, const SearchSetup *setup) {
    const size_t count = index->map.places.count;
    const ContractionPlan plan = {setup->threads, count,
                                  .summit_entries = setup->graph->node_count};
    index->hierarchy = hierarchy_create(count, USUAL_LINKS * (double)count);
    return index->hierarchy &&
           hierarchy_contract(index->hierarchy,
                              remainder_build(count, setup->threads, link_subgoal, &index->map),
                              plan);
}

static void *prepare(const SearchSetup *setup) {
    SubgoalIndex *index = ALLOCATE_ZEROED(SubgoalIndex, 1);
    if (subgoal_map_build(&index->map, &setup->graph->grid) && contract_subgoals(index, setup))
        return index;
    release_index(index);
    return nullptr;
}

static void *create(const SearchSetup *setup) {
    const SubgoalIndex *index = setup->index;
    SubgoalSearch *search = ALLOCATE(SubgoalSearch, 1);
    *search =
        (SubgoalSearch){&index->map, climb_create(setup, index->hierarchy, index->map.places.at),
                        .wants_only_lengths = setup->wants_only_lengths};
    return search;
}

static void destroy(void *context) {
    SubgoalSearch *search = context;
    climb_destroy(search->climb);
    free(search->found.at);
    free(search->subgoals.at);
    free(search);
}

static void set_out(SubgoalSearch *search, Direction side, Point end) {
    const SubgoalMap *map = search->map;
    if (is_subgoal(map, end)) {
        climb_from(search->climb, side, subgoal_id(map, end), 0);
        return;
    }
    list_direct_subgoals(map, end, &search->found);
    for (size_t i = 0; i < search->found.count; i++)
        climb_from(search->climb, side, subgoal_id(map, search->found.at[i]),
                   octile_cost(end, search->found.at[i]));
}

enum { WRITTEN_AT_ONCE = 4 };

/* Writes the pixels after `from`, and may write a few too many. Returns their true end. */
ALWAYS_INLINE NodeId *write_run(NodeId *out, NodeId from, int64_t step, size_t count) {
    size_t done = 0;
    do
        for (size_t i = 0; i < WRITTEN_AT_ONCE; i++)
            out[done + i] = from += step;
    while ((done += WRITTEN_AT_ONCE) < count);
    return out + count;
}

ALWAYS_INLINE NodeId *write_way(const Grid *grid, NodeId *out, Point from, Point to) {
    const int64_t pitch = grid_step(grid, HEADING_DOWN), right = to.x > from.x ? 1 : -1,
                  down = to.y > from.y ? pitch : -pitch;
    const uint64_t across = gap_between(from.x, to.x), along = gap_between(from.y, to.y),
                   diagonals = lesser_of(across, along);
    const NodeId first = grid_index(grid, from);
    out = write_run(out, first, right + down, diagonals);
    return write_run(out, first + diagonals * (right + down),
                     (int64_t)pick_if(across > along, right, down), gap_between(across, along));
}

static bool fill_in(const SubgoalSearch *search, Point from, Point goal, Answer *answer) {
    const Grid grid = search->map->grid;
    WordList *path = &answer->path;
    if (!path_reserve(path, 1 + answer->length / OCTILE_STRAIGHT_COST + WRITTEN_AT_ONCE))
        return false;
    NodeId *out = path->at;
    *out++ = grid_index(&grid, from);
    const Point *places = search->map->places.at;
    for (const uint64_t *id = search->subgoals.at, *end = id + search->subgoals.count; id < end;
         id++) {
        out = write_way(&grid, out, from, places[*id]);
        from = places[*id];
    }
    path->count = write_way(&grid, out, from, goal) - path->at;
    return true;
}

static void run(void *context, const Terminal *start, const Terminal *goal, Answer *answer) {
    SubgoalSearch *search = context;
    const bool is_direct = has_open_way(search->map, start->point, goal->point);
    if (is_direct) {
        answer->length = octile_cost(start->point, goal->point);
    } else {
        climb_restart(search->climb, (Query){start->point, goal->point});
        set_out(search, FORWARD, start->point);
        set_out(search, BACKWARD, goal->point);
        if (!climb_meet(search->climb, answer))
            return;
    }
    search->subgoals.count = 0;
    const bool fits = search->wants_only_lengths ||
                      ((is_direct || climb_unpack(search->climb, &search->subgoals)) &&
                       fill_in(search, start->point, goal->point, answer));
    answer->outcome = fits ? OUTCOME_FOUND : OUTCOME_NO_MEMORY;
}

const Kernel subgoals_kernel = {
    .name = "subgoals",
    .summary =
        "for rooms and game maps with eight moves: a hierarchy over the corners of the walls",
    .paper = "Uras and Koenig, Understanding subgoal graphs by augmenting contraction hierarchies, "
             "IJCAI (2018)",
    .is_complete = true,
    .optimal = PROMISE_ALWAYS,
    .needs_bitmap = true,
    .needs_moves = 8,
    .prepares_in_parallel = true,
    .prepare = prepare,
    .create = create,
    .run = run,
    .destroy = destroy,
    .release_index = release_index,
};
