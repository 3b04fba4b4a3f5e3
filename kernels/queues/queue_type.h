/* A compiled queue, by the names that our own code uses. Valid C17 and C++17. */
#pragma once

#include "kernels/queues/descriptor.h"

typedef struct MazebenchQueueType QueueType;
typedef struct MazebenchReplay Replay;
typedef struct MazebenchReplayDigest ReplayDigest;
