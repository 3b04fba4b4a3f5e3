/* Each node's distances from a few landmarks, and the lower bound that they give. Valid C23 and
 * C++23.
 *
 * By the triangle inequality, the way from v to t costs at least d(L, t) - d(L, v), and at least
 * d(v, L) - d(t, L). Where arcs go one way, half the columns hold d(., L), negated, so that each
 * column bounds in the same way. A distance that is too long is cut to the most that fits, which
 * weakens the bound but leaves it consistent.
 */
#pragma once

#include "kernels/graph/terminal.h"

/* A row is one cache line. */
enum { NARROW_COLUMNS = 16, WIDE_COLUMNS = 8 };

typedef union {
    int32_t narrow[NARROW_COLUMNS];
    int64_t wide[WIDE_COLUMNS];
} LandmarkRow;

typedef struct {
    LandmarkRow *rows; /* by node */
    bool is_wide, is_two_way;
} LandmarkTable;

static inline size_t landmark_columns(const LandmarkTable *table) {
    return table->is_wide ? (size_t)WIDE_COLUMNS : (size_t)NARROW_COLUMNS;
}

static inline int64_t landmark_read(const LandmarkTable *table, const LandmarkRow *row,
                                    size_t column) {
    return table->is_wide ? row->wide[column] : row->narrow[column];
}

static inline void landmark_write(const LandmarkTable *table, LandmarkRow *row, size_t column,
                                  uint64_t distance, bool is_negated) {
    const int64_t cut = (int64_t)lesser_of(distance, table->is_wide ? INT64_MAX / 4 : INT32_MAX);
    if (table->is_wide)
        row->wide[column] = is_negated ? -cut : cut;
    else
        row->narrow[column] = (int32_t)(is_negated ? -cut : cut);
}

/* The row that a goal would have, were it a node. Only a two-way maze has goals that are not. */
static inline LandmarkRow landmark_row_at(const LandmarkTable *table, const Terminal *goal) {
    const Anchor *first = &goal->anchors[0], *second = &goal->anchors[1];
    LandmarkRow row = table->rows[first->node];
    for (size_t column = 0; !goal->is_node && column < landmark_columns(table); column++)
        landmark_write(
            table, &row, column,
            lesser_of(landmark_read(table, &row, column) + first->cost,
                      landmark_read(table, &table->rows[second->node], column) + second->cost),
            false);
    return row;
}

ALWAYS_INLINE uint64_t landmark_bound(const LandmarkTable *table, NodeId node,
                                      const LandmarkRow *goal) {
    const LandmarkRow *row = &table->rows[node];
    if (UNLIKELY(table->is_wide)) {
        int64_t bound = 0;
        for (size_t i = 0; i < WIDE_COLUMNS; i++) {
            const int64_t ahead = goal->wide[i] - row->wide[i],
                          gap = table->is_two_way && ahead < 0 ? -ahead : ahead;
            bound = gap > bound ? gap : bound;
        }
        return bound;
    }
    const int32_t turned = -(int32_t)table->is_two_way;
    int32_t bound = 0;
#pragma GCC unroll 1 /* so that it is made into vectors */
    for (size_t i = 0; i < NARROW_COLUMNS; i++) {
        const int32_t ahead = goal->narrow[i] - row->narrow[i], behind = -ahead & turned,
                      gap = ahead > behind ? ahead : behind;
        bound = gap > bound ? gap : bound;
    }
    return bound;
}
