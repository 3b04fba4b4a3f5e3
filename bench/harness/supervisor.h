/* Runs a plan's groups, each in a worker, and keeps the results. */
#pragma once

#include <signal.h>

#include "bench/harness/plan.h"

typedef struct Supervisor {
    const Settings *settings;
    unsigned counters;
    json_t *results;  /* borrowed */
    json_t *verdicts; /* of the conformance check, by queue */
    size_t done, total;
    void (*on_benchmark)(struct Supervisor *supervisor); /* after each is added to the results */
    void *context;
} Supervisor;

/* Set by a signal handler. The group in hand is dropped. */
extern volatile sig_atomic_t interrupted_by;

void supervise_group(Supervisor *supervisor, const Group *group);
