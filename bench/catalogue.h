/* Every search and queue that a user can name: ours, and the peers that were built. */
#pragma once

#include "kernels/search/built_in.h"

/* Each ends with NULL. */
extern const Kernel *const kernels[];
extern const QueueType *const queue_types[];

/* Each fails with a message that lists the names. */
const Kernel *kernel_named(const char *name);
const QueueType *queue_type_named(const char *name);
