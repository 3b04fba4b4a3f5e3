#include "kernels/search/bitmap/turns.h"

#include <string.h>

#include "core/parallel.h"
#include "kernels/search/tree.h"

typedef struct {
    const Grid *grid;
    Descend descend;
    const Descent *descents;
    WordList halves[2]; /* both within the answer's path */
} Joining;

static void descend_side(void *context, size_t side) {
    Joining *joining = context;
    const Descent descent = joining->descents[side];
    WordList *half = &joining->halves[side];
    half->at[0] = grid_index(joining->grid, descent.from);
    half->count = joining->descend(descent.side, descent.from, half->at + 1) - half->at;
    assert(half->count <= 1 + descent.most_turns);
    if (side == FORWARD)
        path_reverse(half);
}

static uint64_t length_of(const Grid *grid, const WordList *path) {
    const uint64_t pitch = grid_step(grid, HEADING_DOWN);
    uint64_t across = 0, down = 0;
    for (size_t i = 1; i < path->count; i++) {
        const uint64_t gap = gap_between(path->at[i - 1], path->at[i]);
        across += pick_if(gap < pitch, gap, 0);
        down += pick_if(gap < pitch, 0, gap);
    }
    return across + down / pitch;
}

bool answer_if_at_goal(Answer *answer, const Grid *grid, Query query) {
    if (!point_equals(query.start, query.goal))
        return false;
    answer->outcome = path_append(&answer->path, grid_index(grid, query.start)) ? OUTCOME_FOUND
                                                                                : OUTCOME_NO_MEMORY;
    return true;
}

void answer_from_descents(Answer *answer, const Grid *grid, Descend descend,
                          const Descent descents[2], int threads) {
    WordList *path = &answer->path;
    const size_t forward_room = 1 + descents[FORWARD].most_turns;
    if (!path_reserve(path, forward_room + 1 + descents[BACKWARD].most_turns)) {
        answer->outcome = OUTCOME_NO_MEMORY;
        return;
    }
    Joining joining = {grid, descend, descents,
                       .halves = {{.at = path->at}, {.at = path->at + forward_room}}};
    parallel_parts(threads, 2, descend_side, &joining);
    const WordList rest = joining.halves[BACKWARD];
    const size_t joint = joining.halves[FORWARD].count -
                         point_equals(descents[FORWARD].from, descents[BACKWARD].from);
    memmove(path->at + joint, rest.at, rest.count * sizeof *rest.at);
    path->count = joint + rest.count;
    answer->outcome = OUTCOME_FOUND;
    answer->length = length_of(grid, path);
}
