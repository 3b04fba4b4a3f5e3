/* A process that runs one group's benchmarks, so that a crash or a hang costs only the offender. */
#pragma once

#include <sys/types.h>

#include "bench/harness/plan.h"

typedef enum { ASK_CONFORM, ASK_PREPARE, ASK_CHECK, ASK_SAMPLE } Ask;

typedef struct {
    Ask ask;
    size_t index; /* of the benchmark in its group */
    uint64_t iterations;
    bool warms_up; /* with one untimed iteration first */
    Task task;
} Request;

/* Sent once, when the worker starts. */
typedef struct {
    Subject subject;
    Placement placement;
    PagePolicy pages;
    unsigned counters;
} Briefing;

typedef struct {
    Briefing briefing;
    pid_t process; /* 0 when it is not running */
    int socket;
} Worker;

/* Starts the worker if need be, and returns its reply. If the request did not succeed, the reply
 * has a `status` and a `reason`; after a crash or a timeout the worker is gone. 0 is no timeout. */
json_t *worker_ask(Worker *worker, const Request *request, double timeout);
void worker_stop(Worker *worker);

/* The other end, which is the hidden command `mazebench worker`. */
int worker_serve(void);
