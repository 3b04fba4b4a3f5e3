/* Which shortcuts must replace a node. One is not needed where a witness, another path that is no
 * longer, joins the same two neighbours. */
#pragma once

#include "kernels/search/prepared/remainder.h"

/* A node with more links is not contracted, since it could need their square in shortcuts. */
enum { MOST_DEGREE = 128 };

typedef struct {
    uint32_t from, to;
    uint64_t cost;
} Shortcut;

typedef LIST(Shortcut) Shortcuts;

/* One thread's room to search in. */
typedef struct Witnesses Witnesses;

Witnesses *witnesses_create();
void witnesses_destroy(Witnesses *witnesses);

/* How far to look: over about two links, or three. A witness that is missed costs only a needless
 * shortcut, and looking further saves hardly any. */
typedef enum { WITNESSES_NEAR, WITNESSES_FAR } WitnessEffort;

/* Appends them; in a symmetric graph, each stands for both directions. */
void find_shortcuts(Witnesses *witnesses, const Remainder *graph, uint32_t node,
                    WitnessEffort effort, Shortcuts *shortcuts);
