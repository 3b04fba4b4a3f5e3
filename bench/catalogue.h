/* Every search and queue that a user can name: ours, and the peers that were built. */
#pragma once

#include "kernels/search/built_in.h"

/* Each ends with NULL. */
const Kernel *const *all_kernels();
extern const QueueType *const queue_types[];

/* Each fails with a message that lists the names. */
const Kernel *kernel_named(const char *name);
const QueueType *queue_type_named(const char *name);
const QueueType *queue_type_or_floor(const char *name);

bool catalogue_has_kernel(const char *name);
bool catalogue_has_queue(const char *name); /* the replay's floor is one */
