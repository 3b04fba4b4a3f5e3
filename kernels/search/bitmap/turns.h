/* A path on the bitmap with four moves, kept as the pixels at which it turns. */
#pragma once

#include "kernels/search/search.h"

/* Walks from `from` back to its own end of the query, appending each turn and that end. Returns
 * whether there was room. */
typedef bool (*Descent)(const void *side, Point from, WordList *turns);

/* Joins the descents of two sides, from pixels that are the same or in line with each other. */
void answer_from_descents(Answer *answer, const Grid *grid, Descent descend, const void *sides[2],
                          const Point from[2], int threads);
