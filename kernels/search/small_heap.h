/* The heap of searches that see a few hundred nodes. */
#pragma once

#define HEAP_ARITY 4
#define HEAP_INDEXED 0
#include "kernels/queues/heap_sift.h"
