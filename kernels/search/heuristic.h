/* The heuristics that a user can choose. Valid C23 and C++23. */
#pragma once

#include "kernels/search/search.h"

extern const char *const heuristic_names[]; /* by HeuristicKind; ends with NULL */

/* The weighted estimate from one place to another. It is the same each time it is asked for. */
FOR_USERS_QUEUES uint64_t heuristic_estimate(const SearchSetup *setup, NodePosition from,
                                             NodePosition to);

/* Whether it is the view's own estimate, which the search loop has inlined. */
bool heuristic_is_native(const SearchSetup *setup);

/* Whether it keeps the guarantee of a shortest path, and keys that never fall. */
bool heuristic_is_consistent(const SearchSetup *setup);
