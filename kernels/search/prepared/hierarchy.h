/* A contraction hierarchy, as its queries read it.
 *
 * A node holds the links that it had when it was contracted, which lead to nodes contracted later.
 * They are stored in that order, so the few that every query reads are together at the end. Last
 * comes the core, which is never contracted: the summit, or else any nodes too tangled to be.
 */
#pragma once

#include "kernels/search/prepared/summit.h"

typedef struct {
    uint32_t head : 30, ways : 2;
    uint32_t middle : 30, is_last : 1;
    uint32_t low_cost;
} UpLink;

/* Shortcuts written out. A long path is nearly all made of those that pass under the top few nodes,
 * so it is copied in runs and not unpacked node by node. Only a symmetric graph has any. */
typedef struct {
    uint32_t first, count;
} Expansion;

typedef struct {
    uint32_t id_count;
    bool is_symmetric;
    uint32_t *first;      /* by node: its first link, or the count of links plus its summit index */
    LIST(UpLink) links;   /* link 0 leads no way, and serves each node that has none */
    uint32_t *high_costs; /* by link; NULL if every cost fits in 32 bits */

    Summit summit;
    uint32_t *summit_nodes, *summit_first; /* by summit index */

    uint32_t top_link;       /* the first of the top nodes' */
    Expansion *expansions;   /* for each link from that on, or NULL */
    LIST(uint32_t) expanded; /* the nodes between a link's ends, from the one that holds it */
} Hierarchy;

static inline bool hierarchy_in_summit(const Hierarchy *hierarchy, uint32_t node) {
    return hierarchy->first[node] >= hierarchy->links.count;
}

static inline uint32_t hierarchy_summit_index(const Hierarchy *hierarchy, uint32_t node) {
    return hierarchy->first[node] - hierarchy->links.count;
}

/* Not for a node in the summit. */
static inline const UpLink *hierarchy_links(const Hierarchy *hierarchy, uint32_t node) {
    return hierarchy->links.at + hierarchy->first[node];
}

static inline const UpLink *hierarchy_summit_links(const Hierarchy *hierarchy, uint32_t index) {
    return hierarchy->links.at + hierarchy->summit_first[index];
}

static inline uint64_t hierarchy_cost(const Hierarchy *hierarchy, const UpLink *link) {
    const uint32_t *high = hierarchy->high_costs;
    return link->low_cost | (high ? (uint64_t)high[link - hierarchy->links.at] << 32 : 0);
}

// NOLINTBEGIN(bugprone-macro-parentheses): `link` is declared here
#define FOR_EACH_UP_LINK(link, first)                                                              \
    for (const UpLink *link = (first); link; link = link->is_last ? nullptr : link + 1)
// NOLINTEND(bugprone-macro-parentheses)
