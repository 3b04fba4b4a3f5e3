#include "kernels/search/bitmap/turns.h"

#include "core/parallel.h"
#include "kernels/search/tree.h"

typedef struct {
    const Grid *grid;
    Descent descend;
    const void *const *sides;
    const Point *from;
    WordList halves[2];
    uint64_t lengths[2];
    bool has_room[2];
} Joining;

static uint64_t run_length(const Grid *grid, uint64_t from, uint64_t to) {
    const uint64_t gap = gap_between(from, to), pitch = grid_step(grid, HEADING_DOWN);
    return gap < pitch ? gap : gap / pitch;
}

static void descend_side(void *context, size_t side) {
    Joining *joining = context;
    WordList half = joining->halves[side];
    joining->has_room[side] = path_append(&half, grid_index(joining->grid, joining->from[side])) &&
                              joining->descend(joining->sides[side], joining->from[side], &half);
    uint64_t length = 0;
    for (size_t i = 1; i < half.count; i++)
        length += run_length(joining->grid, half.at[i - 1], half.at[i]);
    if (side == FORWARD)
        path_reverse(&half);
    joining->halves[side] = half;
    joining->lengths[side] = length;
}

void answer_from_descents(Answer *answer, const Grid *grid, Descent descend, const void *sides[2],
                          const Point from[2], int threads) {
    Joining joining = {grid, descend, sides, from, .halves[FORWARD] = answer->path};
    parallel_parts(threads, 2, descend_side, &joining);
    WordList *path = &answer->path;
    const WordList *rest = &joining.halves[BACKWARD];
    *path = joining.halves[FORWARD];
    const bool has_room =
        joining.has_room[FORWARD] && joining.has_room[BACKWARD] && path_reserve(path, rest->count);
    for (size_t i = point_equals(from[FORWARD], from[BACKWARD]); has_room && i < rest->count; i++)
        path->at[path->count++] = rest->at[i];
    free(rest->at);
    answer->outcome = has_room ? OUTCOME_FOUND : OUTCOME_NO_MEMORY;
    answer->length =
        joining.lengths[FORWARD] + joining.lengths[BACKWARD] +
        run_length(grid, grid_index(grid, from[FORWARD]), grid_index(grid, from[BACKWARD]));
}
