/* Walking the pixels that an arc stands for. */
#pragma once

#include "kernels/graph/view.h"

typedef struct {
    Point at, end;
    uint32_t heading; /* of the next step */
    uint32_t tag;     /* the caller's own */
} CorridorWalk;

ALWAYS_INLINE CorridorWalk corridor_walk(ViewKind view, const Graph *graph, NodeId node,
                                         unsigned heading, uint32_t tag) {
    uint64_t end = view_node(view, view_follow(view, graph, node, heading).arrival);
    return (CorridorWalk){view_point(view, graph, node), view_point(view, graph, end), heading,
                          tag};
}

/* The way on from a pixel of a corridor, which was entered at this heading. */
static inline unsigned corridor_onward(const Grid *grid, uint64_t index, unsigned heading) {
    return __builtin_ctz((grid_exits(grid, index) & ~(1U << (heading ^ 1))) | 8);
}

/* Takes the next step. Returns false when that step has reached the end. */
static inline bool corridor_step(const Grid *grid, CorridorWalk *walk) {
    walk->at = point_step(walk->at, walk->heading);
    walk->heading = corridor_onward(grid, grid_index(grid, walk->at), walk->heading);
    return !point_equals(walk->at, walk->end);
}

enum { CORRIDORS_AT_ONCE = 256 };

/* Takes every walk to its end, calling `before_step` for each step. A step waits on the one before
 * it, so the walks go side by side. */
ALWAYS_INLINE void corridors_walk_all(Grid grid, CorridorWalk *walks, size_t count,
                                      void (*before_step)(void *context, CorridorWalk walk),
                                      void *context) {
    for (size_t left; count > 0; count = left) {
        left = 0;
        for (size_t i = 0; i < count; i++) {
            CorridorWalk walk = walks[i];
            before_step(context, walk);
            const bool goes_on = corridor_step(&grid, &walk);
            walks[left] = walk;
            left += goes_on;
        }
    }
}
