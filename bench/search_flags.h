/* The flags that tune a search. Each is declared once, with the kernels that it applies to. */
#pragma once

#include "bench/flags.h"
#include "kernels/search/search.h"

#define DEFAULT_SEARCH_OPTIONS ((SearchOptions){.seed = 1})

void bind_search_flags(Bindings *bindings, SearchOptions *options);

/* Fails if the user chose something that this kernel would seem to heed, and does not. */
bool check_search_flags(const Kernel *kernel, const SearchOptions *options);

/* Clears the options that this kernel ignores, and names the rest. The caller frees the text. */
char *keep_search_flags(const Kernel *kernel, SearchOptions *options);
