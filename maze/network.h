/* A directed graph with weights, as DIMACS files and edge lists hold. Ids count from 0. Valid C23
 * and C++23. */
#pragma once

#include "core/base.h"

enum { NETWORK_MOST_NODES = INT32_MAX - 1 };

typedef struct {
    uint32_t head, cost;
} NetworkArc;

enum { SPARE_ARCS = 4 };

/* Compressed sparse rows: node v's arcs run from first_out[v] up to first_out[v + 1]. The last
 * node's are followed by SPARE_ARCS more, which may be read. */
typedef struct {
    uint32_t *first_out;
    NetworkArc *arcs;
} Adjacency;

typedef struct {
    int32_t x, y;
} Coordinate;

typedef struct {
    uint32_t node_count, arc_count;
    Adjacency forward;       /* owned */
    Coordinate *coordinates; /* owned; NULL when there are none */
    uint32_t first_id;       /* what its file calls node 0 */
} Network;

/* Groups arcs by their tails, keeping their order. */
Adjacency adjacency_from_arcs(uint32_t node_count, uint32_t arc_count, const uint32_t *tails,
                              const NetworkArc *arcs);
Adjacency adjacency_reversed(const Network *network);
size_t adjacency_bytes(const Adjacency *adjacency);
void adjacency_free(Adjacency *adjacency);

uint64_t network_checksum(const Network *network);
void network_free(Network *network);
