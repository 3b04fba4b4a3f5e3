/* What "FILE[:OPTION,...]" and the environment ask to have built. */
#pragma once

#include "core/memory.h"
#include "core/text.h"

typedef struct {
    const char *standard; /* the flag for the one that our code is in */
    TextList compiler;    /* with our flags */
    TextList flags;       /* the user's */
} Toolchain;

typedef struct {
    char *path; /* absolute */
    bool is_c;
} Source;

typedef struct {
    LIST(Source) sources; /* FILE comes first */
    TextList libraries;   /* words for the linker */
    Toolchain c, cpp;
} Recipe;

/* Returns FILE, which is empty unless it is C or C++, and sets `options` to what follows its colon.
 */
Span recipe_file(const char *value, Span *options);

/* What an option `name=NAME` gives. Empty for any other option. */
Span recipe_name_in(Span option);

/* The caller frees the recipe, even on failure. */
bool recipe_read(const char *value, Recipe *recipe);
void recipe_free(Recipe *recipe);
