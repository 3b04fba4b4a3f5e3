/* How long the two sides of a search on the bitmap run between their looks at each other. */
#pragma once

#include "kernels/search/search.h"

enum { LONGEST_ROUND = 1 << 15, SHORTEST_ROUND_FOR_TWO_THREADS = 1 << 9 };

/* The last round may overshoot the meeting, so a round is a small share of the work so far. It is
 * counted in entries of a queue, and goes on to the end of a level. */
static inline size_t round_quota(uint64_t entries_so_far) {
    return lesser_of(LONGEST_ROUND, 1 + entries_so_far / 16);
}

static inline int round_threads(const SearchSetup *setup, uint64_t entries_so_far) {
    return round_quota(entries_so_far) < SHORTEST_ROUND_FOR_TWO_THREADS
               ? 1
               : (int)lesser_of(2, search_team_size(setup));
}

/* These searches settle a pixel as they reach it. */
static inline void observe_pixel(const SearchSetup *setup, Direction side, Point at,
                                 uint64_t depth) {
    const NodeId node = grid_index(&setup->graph->grid, at);
    observe(setup, EVENT_OPEN, side, node, depth, depth, 0);
    observe(setup, EVENT_SETTLE, side, node, depth, depth, 0);
}

static inline bool is_watched(const SearchSetup *setup) {
    return UNLIKELY(setup->observer) && setup->observer->on_event;
}
