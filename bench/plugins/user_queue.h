/* A user's queue: one source file, compiled as a built-in one is and loaded as a library. */
#pragma once

#include "kernels/queues/queue_type.h"

/* Whether a --queue value names a source file. */
bool is_user_queue(const char *value);

/* For "FILE[:name=NAME,FLAG,FILE,...]". The name lasts. */
const char *user_queue_name(const char *value);

/* Returns the lasting path of the library, or NULL. Sets the checksum of the user's part in it. */
const char *user_queue_build(const char *value, uint64_t *checksum);

/* Runs the conformance check under ASan and UBSan. On failure, their report has been shown. */
bool user_queue_sanitize(const char *value);

const QueueType *user_queue_load(const char *library);
