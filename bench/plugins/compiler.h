/* Compiles a recipe through a cache of objects, and links it. */
#pragma once

#include "bench/plugins/recipe.h"

/* The files of ours that a user's file is compiled in. */
typedef struct {
    const char *prefix;   /* of their parameters, as in QUEUE_FILE */
    const char *symbol;   /* to export */
    const char *files[2]; /* if there are two, link-time optimisation joins them */
    const char *flag;     /* or NULL */
    bool is_for_valgrind; /* it becomes a program, with no vectors wider than AVX2's */
} Unit;

/* The caller frees the paths. */
typedef struct {
    char *library;
    char *checker;     /* under the sanitizers, the program that can load it */
    uint64_t checksum; /* of the user's own part: the sources, their headers and libraries, and the
                          flags */
} Built;

/* Builds "FILE[:OPTION,...]". */
bool compiler_build(const char *value, const Unit *unit, bool sanitizes, Built *built);
