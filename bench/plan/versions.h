/* For `run --against FILE`, which plans an older version of a user's file beside the new one. */
#pragma once

#include "bench/plan/plan.h"

/* What the older version is called while the two are rivals. */
#define OLD_VERSION "(old)"

/* Adds the older file to the block's queues or kernels, wherever the new one is. */
bool versions_enter(Plan *plan, const char *old_file, Block *block);

const Plugin *versions_newer(const Plan *plan);

/* Whether the benchmark is of either version. The older takes the name that the newer has. */
bool versions_admit(const Plan *plan, Record *record);

/* Moves the older version's records to `old`. */
void versions_part(const Plan *plan, Results *both, Results *old);
