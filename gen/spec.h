/* A maze's name, such as backtracker:size=15000,braid=1,seed=1. It fixes every pixel. */
#pragma once

#include "core/memory.h"
#include "core/text.h"
#include "gen/generator.h"

typedef struct {
    const Generator *generator;
    uint32_t width, height; /* pixels */
    double braid;
    uint64_t seed, last_seed; /* they differ for seed=1..10 */
    uint32_t weights;
} MazeSpec;

/* A key of a spec, which is also a flag of `gen`. */
typedef struct {
    const char *name, *value, *help;
    bool (*set)(MazeSpec *spec, Span value);
} SpecKey;

extern const SpecKey spec_keys[]; /* ends with a NULL name */

MazeSpec spec_default();
bool spec_set_generator(MazeSpec *spec, Span name);

/* "N" or "FIRST..LAST". */
bool parse_seeds(Span value, uint64_t *first, uint64_t *last);

/* Whether the text starts with a generator's name. */
bool is_spec(const char *text);
bool spec_parse(const char *text, MazeSpec *spec);

/* The one way that results spell this maze. The caller frees it. */
char *spec_name(const MazeSpec *spec, bool with_seed);
