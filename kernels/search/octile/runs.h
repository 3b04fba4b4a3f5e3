/* The shortest way across open ground with eight moves: a diagonal run, then a straight one. */
#pragma once

#include <mazebench/search.h>

#include "maze/costs.h"

static inline uint64_t octile_cost(Point from, Point to) {
    return search_octile_cost((int64_t)gap_between(from.x, to.x),
                              (int64_t)gap_between(from.y, to.y), OCTILE_STRAIGHT_COST,
                              OCTILE_DIAGONAL_COST);
}

/* Where the two runs meet. */
static inline Point octile_elbow(Point from, Point to) {
    const uint32_t steps = lesser_of(gap_between(from.x, to.x), gap_between(from.y, to.y));
    return (Point){to.x > from.x ? from.x + steps : from.x - steps,
                   to.y > from.y ? from.y + steps : from.y - steps};
}
