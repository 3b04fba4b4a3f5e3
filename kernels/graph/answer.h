/* What a search makes of a query. Valid C23 and C++23. */
#pragma once

#include "core/memory.h"

#define NO_PATH UINT64_MAX /* as a length */

typedef enum {
    OUTCOME_FOUND,
    OUTCOME_NO_PATH,
    OUTCOME_CUT_OFF,
    OUTCOME_GAVE_UP,
    OUTCOME_NO_MEMORY,    /* for the path */
    OUTCOME_KEY_TOO_LARGE /* for a narrow queue */
} Outcome;

typedef struct {
    Outcome outcome;
    uint64_t length, settled;
    /* Owned. Nodes, from an anchor of the start to an anchor of the goal, or none if the way stays
     * in one corridor. On the grid graph they may be the ends of straight or diagonal runs. */
    WordList path;
} Answer;

/* No size can be planned for a path, so these return false where other lists would abort. */
static inline bool path_reserve(WordList *path, size_t extra) {
    if (!UNLIKELY(path->count + extra > path->capacity))
        return true;
    const size_t capacity = greater_of(path->count + extra, 2 * path->capacity + 16);
    uint64_t *grown = (uint64_t *)realloc(path->at, capacity * sizeof *grown);
    if (!grown)
        return false;
    path->at = grown;
    path->capacity = capacity;
    return true;
}

static inline bool path_append(WordList *path, uint64_t node) {
    if (!path_reserve(path, 1))
        return false;
    path->at[path->count++] = node;
    return true;
}
