/* The lengths of many queries on one graph. */
#pragma once

#include "api/solver.h"

typedef struct {
    Outcome outcome;
    uint64_t length;
} Length;

/* Answers every query on an open solver, with a search for each thread that there is room for.
 * `one_at_a_time` is for code that may not run beside itself. */
void solver_find_lengths(const Solver *solver, const Queries *queries, bool one_at_a_time,
                         Length *lengths);
