#include "core/memory.h"

#include <stdarg.h>
#include <stdio.h>

void (*memory_exhausted)(void) = abort;

static void *checked(void *block) {
    if (!block) {
        memory_exhausted();
        abort();
    }
    return block;
}

void *memory_resize(void *block, size_t count, size_t size) {
    return checked(reallocarray(block, greater_of(count, 1), size));
}

void *memory_zeroed(size_t count, size_t size) {
    return checked(calloc(greater_of(count, 1), size));
}

void *memory_aligned(size_t size) {
    return checked(aligned_alloc(128, divide_up(size, 128) * 128));
}

char *format_text(const char *format, ...) {
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return checked(length < 0 ? NULL : text);
}

void text_list_free(TextList *list) {
    for (size_t i = 0; i < list->count; i++)
        free(list->at[i]);
    free(list->at);
    *list = (TextList){0};
}
