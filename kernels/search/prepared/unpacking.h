/* From a path over a hierarchy's shortcuts to the nodes that they skip. */
#pragma once

#include "kernels/graph/answer.h"
#include "kernels/search/prepared/hierarchy.h"

/* A link, in the direction of travel. It leads down if `to` is the end that holds it. */
typedef struct {
    uint32_t from, to;
    const UpLink *link;
} Leg;

typedef LIST(Leg) Legs;

/* The two must be linked, and `side` is the direction in which `lower` reaches `upper`. */
Leg leg_above(const Hierarchy *hierarchy, uint32_t lower, uint32_t upper, Direction side);

/* The same for two indices of the summit. */
Leg leg_in_summit(const Hierarchy *hierarchy, uint32_t from, uint32_t to);

/* The legs are given last first, and are used up. Appends each node after the first. Returns false
 * if there is no memory for them. */
bool unpack_legs(const Hierarchy *hierarchy, Legs *legs, WordList *path);

/* Fills in the expansions. Fails for lack of memory. */
bool expand_top_links(Hierarchy *hierarchy, int threads);
