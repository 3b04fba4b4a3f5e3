/* Braiding: opens one more wall at a share of the dead ends, which makes loops. */
#pragma once

#include "gen/generator.h"

/* Row y's result depends only on the seed and on the rows this near to it. */
enum { BRAID_REACH = 2 };

typedef struct Braider Braider;

/* Braids rows in order from `first_row`, leaving `passages` as they are. Release it with free(). */
Braider *braider_create(const Passages *passages, double share, uint64_t seed, uint32_t first_row);

/* Gives the next row's passages. They last until the next call. */
void braider_next_row(Braider *braider, const uint64_t **right, const uint64_t **down);
