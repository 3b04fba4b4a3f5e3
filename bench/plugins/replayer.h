/* A small program that replays traces on one queue, compiled for a processor that Valgrind knows.
 */
#pragma once

#include "kernels/queues/queue_type.h"

/* For a user's queue, by its value of --queue, and for one of ours. Each returns the program's
 * path, which the caller frees, or NULL. */
char *replayer_of_file(const char *value);
char *replayer_of_built_in(const QueueType *type);
