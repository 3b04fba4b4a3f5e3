#include "kernels/search/octile/subgoal_map.h"

#include "core/error.h"
#include "core/usage.h"
#include "kernels/graph/tiles.h"
#include "kernels/search/octile/runs.h"

static uint64_t corners_in(const uint64_t *word, size_t stride) {
    const Neighbourhood here = row_neighbourhood(word, stride),
                        above = row_neighbourhood(word - stride, stride),
                        below = row_neighbourhood(word + stride, stride);
    return here.open & ((here.up & ((here.left & ~above.left) | (here.right & ~above.right))) |
                        (here.down & ((here.left & ~below.left) | (here.right & ~below.right))));
}

static bool number_subgoals(SubgoalMap *map) {
    const uint64_t count = grid_count_open(&map->subgoals),
                   words = grid_index_count(&map->grid) / 64;
    if (count > UINT32_MAX)
        return FAIL("the map has over %u subgoals", UINT32_MAX);
    if (!usage_require(sizeof(Point) * (double)count + 4.0 * (double)words, "the subgoals"))
        return false;
    map->before = ALLOCATE(uint32_t, words);
    LIST_RESERVE(map->places, count);
    for (uint64_t word = 0; word < words; word++) {
        map->before[word] = map->places.count;
        for (uint64_t left = map->subgoals.words[word]; left; left &= left - 1)
            LIST_APPEND(map->places, grid_point(&map->grid, 64 * word + __builtin_ctzll(left)));
    }
    return true;
}

bool subgoal_map_build(SubgoalMap *map, const Grid *grid) {
    *map = (SubgoalMap){.grid = *grid};
    Grid plain;
    if (!grid_create(&map->subgoals, grid->width, grid->height) || !grid_copy(&plain, grid))
        return false;
    for (size_t i = grid_row(grid, 0) - grid->words; grid->words + i < grid_row(grid, grid->height);
         i++) {
        map->subgoals.words[i] = corners_in(grid->words + i, grid->stride);
        plain.words[i] &= ~map->subgoals.words[i];
    }
    const bool fits = lanes_build(&map->plain, &plain);
    grid_free(&plain);
    return fits && number_subgoals(map);
}

void subgoal_map_free(SubgoalMap *map) {
    grid_free(&map->subgoals);
    free(map->plain.bytes);
    free(map->before);
    free(map->places.at);
}

/* The steps to the next wall or subgoal, or any number above `most` if there are more. */
ALWAYS_INLINE uint32_t steps_to_block(const uint8_t *bytes, uint64_t place, uint32_t most) {
    for (uint32_t passed = 0;; passed += LANE_SPAN) {
        const uint64_t blocks = lane_ahead(~lanes_read(bytes, place + passed));
        if (blocks || passed + LANE_SPAN >= most)
            return passed + __builtin_ctzll(blocks | UINT64_C(2) << LANE_SPAN);
    }
}

/* Lists the subgoal that ends a straight run within `most` steps, if one does. Returns the steps
 * that are plain, up to that many. There must be room in the list. */
ALWAYS_INLINE uint32_t look_along(const SubgoalMap *map, Point from, unsigned heading,
                                  uint32_t most, Points *found) {
    const uint32_t steps =
        steps_to_block(map->plain.bytes, lane_place(&map->plain.along[heading], from), most);
    if (steps > most)
        return most;
    const Point end = point_after(from, heading, steps);
    found->at[found->count] = end;
    found->count += bitmap_test(map->subgoals.words, grid_index(&map->grid, from) +
                                                         steps * grid_step(&map->grid, heading));
    return steps - 1;
}

ALWAYS_INLINE bool can_step_diagonally(const Grid *grid, uint64_t index, unsigned diagonal) {
    return bitmap_test(grid->words, index + grid_step(grid, heading_level_part(diagonal))) &
           bitmap_test(grid->words, index + grid_step(grid, heading_upright_part(diagonal))) &
           bitmap_test(grid->words, index + grid_step(grid, diagonal));
}

/* Each straight run from the diagonal may be as long as the shortest before it, so that the whole
 * parallelogram behind its end is plain. */
ALWAYS_INLINE void look_diagonally(const SubgoalMap *map, Point at, unsigned diagonal,
                                   const uint32_t *plain_steps, Points *found) {
    const unsigned level = heading_level_part(diagonal), upright = heading_upright_part(diagonal);
    uint32_t across = plain_steps[level], along = plain_steps[upright];
    while (can_step_diagonally(&map->grid, grid_index(&map->grid, at), diagonal)) {
        LIST_RESERVE(*found, 2);
        if (is_subgoal(map, at = point_step(at, diagonal))) {
            found->at[found->count++] = at;
            return;
        }
        across = look_along(map, at, level, across, found);
        along = look_along(map, at, upright, along, found);
    }
}

void list_direct_subgoals(const SubgoalMap *map, Point from, Points *found) {
    uint32_t plain_steps[4];
    found->count = 0;
    LIST_RESERVE(*found, 4);
#pragma GCC unroll 4
    for (unsigned heading = 0; heading < 4; heading++)
        plain_steps[heading] = look_along(map, from, heading, UINT32_MAX, found);
#pragma GCC unroll 4
    for (unsigned diagonal = 4; diagonal < 8; diagonal++)
        look_diagonally(map, from, diagonal, plain_steps, found);
}

bool has_open_way(const SubgoalMap *map, Point from, Point to) {
    const Grid *grid = &map->grid;
    const Point elbow = octile_elbow(from, to);
    const unsigned diagonal = to.x > from.x
                                  ? (to.y > from.y ? HEADING_DOWN_RIGHT : HEADING_UP_RIGHT)
                                  : (to.y > from.y ? HEADING_DOWN_LEFT : HEADING_UP_LEFT),
                   straight = to.x == elbow.x ? heading_upright_part(diagonal)
                                              : heading_level_part(diagonal);
    uint64_t at = grid_index(grid, from);
    for (; at != grid_index(grid, elbow); at += grid_step(grid, diagonal))
        if (!can_step_diagonally(grid, at, diagonal))
            return false;
    while (at != grid_index(grid, to) && bitmap_test(grid->words, at))
        at += grid_step(grid, straight);
    return at == grid_index(grid, to);
}
