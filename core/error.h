/* A function that can fail returns false or NULL and leaves one message here for its thread. */
#pragma once

void error_set(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Puts "PLACE: " before the message that is already set. */
void error_locate(const char *format, ...) __attribute__((format(printf, 1, 2)));

const char *error_message();

/* Notes that the message is about a lack of memory. That stands, however it is reworded, until it
 * is asked for. */
void error_blame_memory();
bool error_take_memory_blame();

#define FAIL(...) (error_set(__VA_ARGS__), false)
#define FAIL_IN(...) (error_locate(__VA_ARGS__), false)
