#pragma once

#include "kernels/queues/queue_type.h"

/* Runs seeded sequences of operations on the queue and on a plain reference. Fails with the
 * shortest sequence found on which they differ. */
bool queue_conforms(const QueueType *type);
