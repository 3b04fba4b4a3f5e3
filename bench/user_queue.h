/* A user's queue: one source file, compiled as a built-in one is and loaded as a library. */
#pragma once

#include "kernels/queues/queue_type.h"

/* Whether a --queue value names a source file. */
bool is_user_queue(const char *value);

/* For "FILE[:name=NAME,FLAG,...]". The name lasts. */
const char *user_queue_name(const char *value);

/* Returns the lasting path of the library, which is built unless it is cached; or NULL. */
const char *user_queue_build(const char *value);

const QueueType *user_queue_load(const char *library);
