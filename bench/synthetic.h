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

/* As in hold:size=1000,seed=1..10. */
typedef struct {
    const Synthetic *kind;
    uint64_t size, seed, last_seed;
} SyntheticSpec;

/* Whether the text starts with a kind's name. For the second, a file of that name comes first. */
bool is_synthetic(const char *text);
bool names_a_synthetic(const char *source);
bool synthetic_parse(const char *text, SyntheticSpec *spec);

/* The same trace on every machine, and in every release. */
void synthetic_compose(const Synthetic *kind, uint64_t size, uint64_t seed, Trace *trace);
