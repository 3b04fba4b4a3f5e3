/* `run --resume`: finding the run that was cut short, and checking that it is this one. */
#pragma once

#include "bench/plan/plan.h"

/* The path of the newest file under results/ with this context's plan, or NULL. The caller frees
 * it. */
char *resume_find(const json_t *context);

/* Replaces the fresh results with the file's, and drops from the plan what they have. Fails unless
 * the benchmarks, every input and the build are the same. */
bool resume_from(const char *path, Plan *plan, Results *results);
