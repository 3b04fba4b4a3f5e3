/* Compiles a recipe through a cache of objects, and links it. */
#pragma once

#include "bench/plugins/recipe.h"

typedef struct {
    const char *const *compiling; /* flags that follow the user's; ends with NULL */
    const char *const *linking;   /* the same */
} BuildFlags;

/* Builds "FILE[:OPTION,...]", with FILE inside kernels/search/unit.c. Returns the path of what was
 * linked, which the caller frees, or NULL. Sets the checksum of the user's own part in it: the
 * sources, their headers and libraries, and the flags. */
char *compiler_build(const char *value, BuildFlags flags, uint64_t *checksum);
