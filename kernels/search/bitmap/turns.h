/* A path on the bitmap with four moves, kept as the pixels at which it turns. */
#pragma once

#include "kernels/search/search.h"

/* One side's way back from where the two met. */
typedef struct {
    const void *side;
    Point from;
    size_t most_turns;
} Descent;

/* Writes each turn after `from`, up to and with its own end of the query. Returns their end. */
typedef uint64_t *(*Descend)(const void *side, Point from, uint64_t *turns);

/* Gives the path of one pixel, if the query starts at its goal. */
bool answer_if_at_goal(Answer *answer, const Grid *grid, Query query);

/* Joins two descents, from pixels that are the same or in line with each other. */
void answer_from_descents(Answer *answer, const Grid *grid, Descend descend,
                          const Descent descents[2], int threads);
