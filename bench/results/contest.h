/* A contest is a table of results, with a row for each instance and a column for each rival. */
#pragma once

#include "bench/results/results.h"

typedef enum {
    CONTEST_OF_KERNELS, /* the searches on one kind of maze, or one sweep, and one graph */
    CONTEST_OF_QUEUES,  /* the queues on one family of workloads */
    CONTEST_OVERALL     /* the queues on every workload */
} ContestKind;

typedef struct {
    const Record *record; /* NULL if the rival has no time here */
    double time;          /* see typical_time.h */
} Cell;

typedef struct {
    size_t workload; /* instances of one workload differ only in their seeds */
    char *name;
    LIST(Cell) cells; /* by rival */
    const Record *floor;
} Instance;

/* Why a rival has no place on an instance. */
typedef struct {
    size_t rival;
    char *instance;
    const char *status;
    bool is_fault;
} Gap;

typedef struct {
    ContestKind kind;
    char *title;
    Names rivals, workloads;
    Names searches; /* the rivals without their queues */
    Names instance_keys;
    LIST(Instance) instances;
    LIST(Gap) gaps;
} Contest;

typedef LIST(Contest) Contests;

/* Unless it `pools` families and sweeps, a contest is on one workload. They borrow the records. */
Contests contests_of(const Results *results, bool pools);
void contests_free(Contests *contests);
