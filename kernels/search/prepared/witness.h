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

Witnesses *witnesses_create(void);
void witnesses_destroy(Witnesses *witnesses);

/* Appends them; in a symmetric graph, each stands for both directions. Each search settles at most
 * `effort` nodes, and one that is cut short costs only a needless shortcut. */
void find_shortcuts(Witnesses *witnesses, const Remainder *graph, uint32_t node, unsigned effort,
                    Shortcuts *shortcuts);
