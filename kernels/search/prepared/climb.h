/* A query on a contraction hierarchy: a search upwards from each end, until they meet. */
#pragma once

#include "kernels/search/prepared/hierarchy.h"
#include "kernels/search/search.h"

typedef struct Climb Climb;

/* `places` is NULL if the hierarchy's nodes are the graph's. Otherwise they are those pixels of a
 * map with eight moves, and each side is guided by its distance from the other's end, as in A*. */
Climb *climb_create(const SearchSetup *setup, const Hierarchy *hierarchy, const Point *places);
void climb_destroy(Climb *climb);

void climb_restart(Climb *climb, Query query);

/* One side sets out from this node too, which is `cost` from its end. */
void climb_from(Climb *climb, Direction side, uint32_t node, uint64_t cost);

/* Sets the count of settled nodes, and any length. Returns whether there is a path. */
bool climb_meet(Climb *climb, Answer *answer);

/* Appends the nodes of that path. Returns false if there is no memory for them. */
bool climb_unpack(Climb *climb, WordList *path);
