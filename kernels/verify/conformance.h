#pragma once

#include "kernels/queues/queue_type.h"

/* Calls `play` where a crash is only a failure, and passes on its result and its error. */
typedef bool (*Container)(bool (*play)(void *context), void *context);

/* Runs seeded sequences of operations on the queue and on a plain reference. Fails with the
 * shortest sequence found on which they differ. `container` may be NULL. */
bool queue_conforms(const QueueType *type, Container container);
