#pragma once

#include "bench/plan/plan.h"

/* What a reader needs to repeat a run. Its `warnings` say what makes the numbers doubtful. */
json_t *describe_context(const Settings *settings, const Plan *plan, unsigned counters,
                         char *const *command);
