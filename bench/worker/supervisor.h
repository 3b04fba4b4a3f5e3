/* Runs a plan's groups, each in a worker, and keeps the results. */
#pragma once

#include <signal.h>

#include "bench/worker/worker.h"

typedef struct Supervisor {
    Placement placement;
    PagePolicy pages;
    bool interleaves, explains;
    unsigned counters;
    Results *results; /* borrowed */
    Names examined;   /* the queues and users' searches that have had their conformance check */
    LIST(Reply) verdicts;
    size_t done, total;
    void (*on_benchmark)(struct Supervisor *supervisor); /* after each is added; or NULL */
    void *context;
} Supervisor;

/* Set by a signal handler. The group in hand is dropped. */
extern volatile sig_atomic_t interrupted_by;

void supervise_group(Supervisor *supervisor, const Group *group);
void supervisor_free(Supervisor *supervisor);
