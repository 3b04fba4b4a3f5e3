/* A function that can fail returns false or NULL and leaves one message here for its thread. */
#pragma once

#include <stdbool.h>

void error_set(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Puts "PLACE: " before the message that is already set. */
void error_locate(const char *format, ...) __attribute__((format(printf, 1, 2)));

const char *error_message(void);

#define FAIL(...) (error_set(__VA_ARGS__), false)
#define FAIL_IN(...) (error_locate(__VA_ARGS__), false)
