/* A table of fixed size that remembers how cheaply recent nodes were reached. Valid C23 and C++23.
 * A node that loses its slot is only visited again, so the table can be small. */
#pragma once

#include "kernels/graph/graph.h"

typedef struct {
    uint64_t tag, cost;
} CachedCost;

typedef struct {
    CachedCost *slots; /* owned */
    uint64_t mask;
    uint64_t first_tag; /* a node's tag is this plus its id */
} CostCache;

/* Call cost_cache_forget() before each use. */
static inline CostCache cost_cache_create(const Graph *graph, uint64_t most) {
    uint64_t count = 1;
    while (count < lesser_of(graph->id_count, most))
        count *= 2;
    CostCache table = {ALLOCATE_ZEROED(CachedCost, count), count - 1, 0};
    return table;
}

static inline void cost_cache_forget(CostCache *table, const Graph *graph) {
    table->first_tag += graph->id_count;
}

/* Notes the cost, unless the node is known at one no higher. Adding a multiple of the id's high
 * bits keeps the pixels of a column apart, and in a table with a slot for each node adds nothing.
 */
static inline bool cost_cache_is_cheapest(CostCache table, NodeId node, uint64_t cost) {
    CachedCost *slot =
        &table.slots[(node + 167 * (node >> __builtin_popcountll(table.mask))) & table.mask];
    const uint64_t tag = table.first_tag + node, known = slot->cost | -(uint64_t)(slot->tag != tag);
    slot->tag = tag;
    slot->cost = lesser_of(cost, known);
    return cost < known;
}
