/* The workloads that are made from a size and a seed. */
#pragma once

#include "kernels/queues/traces/trace.h"

typedef struct Composer Composer;

typedef struct {
    const char *name, *summary;
    unsigned operations_each; /* at most about so many for each of its size */
    void (*compose)(Composer *composer, uint64_t size);
} Synthetic;

extern const Synthetic *const synthetics[]; /* ends with NULL */

/* The same trace on every machine, and in every release. */
void synthetic_compose(const Synthetic *kind, uint64_t size, uint64_t seed, Trace *trace);
