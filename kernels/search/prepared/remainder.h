/* The graph of the nodes that are not contracted yet. Each round makes a smaller one.
 *
 * Its nodes keep the order of the maze's, so neighbours stay near in memory. They are stored in
 * bands, each of which one thread builds alone.
 */
#pragma once

#include "kernels/search/prepared/link.h"

enum { BAND_NODES = 256 };
enum { WORTH_A_TEAM = 4096 }; /* nodes or links */

typedef struct {
    Link *links; /* owned */
    uint32_t first[BAND_NODES + 1];
} Band;

typedef struct {
    uint32_t original;
    uint8_t score; /* the lower, the sooner it is contracted */
    uint8_t depth; /* of the hierarchy under it */
    bool is_stale; /* its neighbours have changed since it was scored */
    bool is_chosen;
} Remaining;

typedef struct {
    uint32_t node_count;
    Remaining *nodes; /* owned */
    Band *bands;      /* owned */
    uint64_t link_count;
    uint64_t cost_bits; /* every bit that some cost has */
    bool is_symmetric;
} Remainder;

static inline size_t remainder_bands(const Remainder *graph) {
    return divide_up(graph->node_count, BAND_NODES);
}

static inline uint32_t band_end(const Remainder *graph, size_t band) {
    return lesser_of((band + 1) * BAND_NODES, graph->node_count);
}

static inline Links remainder_links(const Remainder *graph, uint32_t node) {
    const Band *band = &graph->bands[node / BAND_NODES];
    const uint32_t *first = &band->first[node % BAND_NODES];
    return (Links){band->links + first[0], band->links + first[1]};
}

/* Describes one node, and appends its links in any order. Loops and the dearer of parallel links
 * are then dropped. */
typedef void (*NodeMaker)(const void *context, uint32_t node, Remaining *made, LinkList *links);

Remainder remainder_build(uint32_t node_count, int threads, NodeMaker make, const void *context);
void remainder_free(Remainder *graph);
