/* A process that runs one group's benchmarks, so that a crash or a hang costs only the offender. */
#pragma once

#include <sys/types.h>

#include "bench/plan/plan.h"

typedef enum {
    ASK_DESCRIBE, /* the task's queue, or else its kernel */
    ASK_CONFORM,
    ASK_FIND_CRASH, /* the same, but each script is played in a process of its own */
    ASK_SET_UP,
    ASK_EQUIP,
    ASK_REFERENCE,
    ASK_CHECK,
    ASK_TIME_QUERIES,
    ASK_EXPLAIN,
    ASK_SAMPLE
} Ask;

typedef struct {
    Ask ask;
    size_t index; /* of the benchmark in its group */
    uint64_t iterations;
    bool warms_up;           /* with one untimed iteration first */
    bool has_rivals_at_hand; /* which will all be checked before any is done with */
    Task task;
} Request;

typedef struct {
    BenchmarkStatus status;
    char text[4096]; /* the reason for any other status than BENCHMARK_MEASURED; or a paper */
    PluginTraits traits;
    Facts facts;
    Sample sample;
    double seconds_between; /* two iterations of the sample */
} Reply;

/* With the current error as its reason. */
Reply reply_of_error(BenchmarkStatus status);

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

/* Starts the worker if need be. After a crash or a timeout it is gone. 0 is no timeout. */
Reply worker_ask(Worker *worker, const Request *request, double timeout);

/* Asks about a queue or a search in a worker of its own, since a broken one may damage the memory
 * around it. `identity` is as in a Task. */
Reply worker_examine(Ask ask, PluginKind kind, const char *identity);

/* The conformance check. If it crashes there, the reason names a script or a maze that does so. */
Reply worker_check(PluginKind kind, const char *identity);

void worker_stop(Worker *worker);

/* The other end, which is the hidden command `mazebench worker`. */
int worker_serve();
