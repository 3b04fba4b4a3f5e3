/* A search that is written to mazebench/search.h, as a kernel like ours. */
#pragma once

#include "kernels/search/foreign/descriptor.h"
#include "kernels/search/search.h"

typedef struct MazebenchSearchType SearchType;
typedef struct MazebenchSearchTraits SearchTraits;

Kernel foreign_kernel(const SearchType *type);

/* It says what such a search needs and promises, for a process that does not load it. */
Kernel foreign_outline(const char *name, SearchTraits traits);
