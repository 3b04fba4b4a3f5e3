/* The built-in queues. CMakeLists.txt lists them. */
#pragma once

#include "kernels/queues/queue_type.h"

extern const QueueType *const queue_types[]; /* ends with NULL */
extern const QueueType queue_of_floor;

/* Fails with a message that lists the names. */
const QueueType *queue_type_named(const char *name);
