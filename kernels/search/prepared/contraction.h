/* Builds a contraction hierarchy, which is the same for any number of threads. */
#pragma once

#include "kernels/search/prepared/hierarchy.h"

typedef struct {
    int threads;
    uint64_t node_count;     /* of the whole graph */
    uint64_t summit_entries; /* the most that its table may have */
} ContractionPlan;

/* An empty one, for a graph of about this size. Returns NULL if that is too large. */
Hierarchy *hierarchy_create(uint64_t id_count, double link_count);

/* Takes the graph over. Fails if memory is short. */
bool hierarchy_contract(Hierarchy *hierarchy, Remainder graph, ContractionPlan plan);
void hierarchy_free(Hierarchy *hierarchy);
