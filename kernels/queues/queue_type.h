/* A compiled queue, by the names that our own code uses. Valid C23 and C++23. */
#pragma once

#include "kernels/queues/descriptor.h"

typedef struct MazebenchQueueType QueueType;
typedef struct MazebenchReplay Replay;
typedef struct MazebenchReplayDigest ReplayDigest;
