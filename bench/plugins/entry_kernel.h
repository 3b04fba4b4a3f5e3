/* An entry to the Grid-based Path Planning Competition, as a kernel like ours. */
#pragma once

#include "bench/plugins/entry.h"
#include "kernels/search/search.h"

Kernel entry_kernel(const struct MazebenchEntry *entry);
