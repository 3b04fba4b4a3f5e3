/* The machine's layout, from hwloc, and where threads and pages go on it. */
#pragma once

#include "core/base.h"

typedef enum { PLACE_COMPACT, PLACE_SPREAD } Placement;
typedef enum { PAGES_FIRST_TOUCH, PAGES_LOCAL, PAGES_INTERLEAVE } PagePolicy;

extern const char *const placement_names[];   /* ends with NULL */
extern const char *const page_policy_names[]; /* ends with NULL */

typedef struct {
    int level, sharing;
    const char *type;
    uint64_t bytes;
} CacheLevel;

/* Counts cover only the CPUs that the process was given. */
typedef struct {
    const char *processor;
    int cpus, cores, sockets, numa_nodes, cores_in_first_socket;
    int cache_count;
    CacheLevel caches[8];
    const int *cpu_order; /* thread i runs on cpu_order[i % cpus] */
    const int *numa_node; /* of each entry of cpu_order */
} Topology;

/* Call before the first parallel region. */
void topology_choose(Placement placement, PagePolicy pages);

/* Takes a millisecond or two the first time, and changes the environment, so no team may be
 * running. */
void topology_load();

/* Loaded on first use. */
const Topology *topology();

/* The number of CPUs that the process was given. Does not load the topology. */
int topology_cpu_count();

/* False when the user's own OpenMP settings place the threads. */
bool topology_pins_threads();

/* Pins the calling thread as number `thread` of a team, and applies the page policy to it. */
void topology_pin(int thread);

/* Gives the calling thread back every CPU that the process started with, for a child to inherit. */
void topology_unpin();
