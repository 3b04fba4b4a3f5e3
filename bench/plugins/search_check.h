#pragma once

#include "kernels/search/search.h"
#include "kernels/verify/conformance.h"

/* Runs the search on seeded small mazes beside the reference. Fails with the smallest maze found on
 * which it is wrong, drawn in lines of text after the first. `container` may be NULL. */
bool search_conforms(const Kernel *kernel, Container container);
