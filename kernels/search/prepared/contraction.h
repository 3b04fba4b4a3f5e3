/* Builds a contraction hierarchy, which is the same for any number of threads. */
#pragma once

#include "kernels/search/prepared/summit.h"

/* A node's rank is its place in the order of contraction. Its links lead to higher ranks, but for
 * those of the core, which is never contracted: the summit, or else any nodes too tangled to be. */
typedef struct {
    uint32_t rank_count, node_count; /* on the grid, walls have ranks too */
    bool is_symmetric;
    uint32_t *rank_of, *node_at; /* by node, and by rank */
    uint32_t *first;             /* by rank, into the links */
    LinkList links;
    Summit summit;
    uint32_t summit_rank; /* of its first node */
} Hierarchy;

/* The graph needs its reversed arcs. Returns NULL if it is too large, or if memory is short. */
Hierarchy *hierarchy_build(const Graph *graph, int threads);
void hierarchy_free(Hierarchy *hierarchy);

static inline Links hierarchy_links(const Hierarchy *hierarchy, uint32_t rank) {
    const Link *links = hierarchy->links.at;
    return (Links){links + hierarchy->first[rank], links + hierarchy->first[rank + 1]};
}
