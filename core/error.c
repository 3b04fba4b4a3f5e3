#include "core/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MESSAGE_BYTES = 4096 };
static thread_local char message[MESSAGE_BYTES];

void error_set(const char *format, ...) {
    char fresh[MESSAGE_BYTES]; /* an argument may be the old message */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fresh, sizeof fresh, format, arguments);
    va_end(arguments);
    memcpy(message, fresh, sizeof message);
}

void error_locate(const char *format, ...) {
    char place[MESSAGE_BYTES / 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(place, sizeof place, format, arguments);
    va_end(arguments);
    error_set("%s: %s", place, message);
}

const char *error_message() {
    return message;
}

static thread_local bool blames_memory;

void error_blame_memory() {
    blames_memory = true;
}

bool error_take_memory_blame() {
    const bool blamed = blames_memory;
    blames_memory = false;
    return blamed;
}
