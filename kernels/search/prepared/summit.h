/* The shortest paths among the top nodes of a hierarchy. Every long query would search most of
 * those, and they are the dearest to contract, so a table takes the place of both. */
#pragma once

#include "kernels/search/prepared/remainder.h"

enum { SUMMIT_MOST_NODES = 4096 };

/* Above any path's cost, and yet three of them can be added. */
#define UNREACHED (UINT64_MAX / 4)

/* Each array has a row for each start. */
typedef struct {
    uint32_t size;     /* 0 if there is no table */
    uint64_t *wide;    /* owned; the costs, unless they fit in `narrow` */
    uint32_t *narrow;  /* owned; UINT32_MAX for no path */
    uint16_t *parents; /* owned; the node before the goal */
} Summit;

static inline uint64_t summit_cost(const Summit *summit, size_t from, size_t to) {
    const size_t entry = from * summit->size + to;
    return summit->wide                          ? summit->wide[entry]
           : summit->narrow[entry] == UINT32_MAX ? UNREACHED
                                                 : summit->narrow[entry];
}

Summit summit_build(const Remainder *graph, int threads);
void summit_free(Summit *summit);
