/* What a results file says of the machine, the build and the run. */
#pragma once

#include "bench/plan/plan.h"

typedef struct {
    char *const *command; /* as typed */
    const GivenFlags *given;
    const char *label;
    const TextList *settings; /* each is KEY=VALUE,... */
    bool interleaves, is_dry;
    unsigned counters;
    bool were_counters_asked_for;
} RunFacts;

json_t *describe_context(const PlanRequest *request, const Plan *plan, RunFacts run);
