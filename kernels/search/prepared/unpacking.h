/* From a path over a hierarchy's shortcuts to the nodes that they skip. */
#pragma once

#include "kernels/graph/answer.h"
#include "kernels/search/prepared/contraction.h"

/* A link, in the direction of travel. */
typedef struct {
    uint32_t from, to;
    const Link *link;
} Leg;

typedef LIST(Leg) Legs;

/* Shortcuts written out. A long path is nearly all made of those that pass under the top few ranks,
 * so it is copied in runs and not unpacked node by node. Only a symmetric graph has any. */
typedef struct {
    uint32_t least_rank;
    LIST(uint64_t) first; /* for each link from that rank on */
    LIST(uint32_t) nodes; /* between a link's ends, from the lower one */
} Expansions;

typedef struct {
    Hierarchy *hierarchy; /* owned */
    Expansions expansions;
} HierarchyIndex;

/* Takes the hierarchy over. Fails, and frees it, for lack of memory. */
HierarchyIndex *hierarchy_index_build(Hierarchy *hierarchy);
void hierarchy_index_free(HierarchyIndex *index);

/* The two must be linked. */
Leg leg_between(const Hierarchy *hierarchy, uint32_t from, uint32_t to);

/* The legs are given last first, and are used up. Appends each node after the first. Returns false
 * if there is no memory for them. */
bool unpack_legs(const HierarchyIndex *index, Legs *legs, WordList *path);
