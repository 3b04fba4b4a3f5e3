#include "core/memory.h"

#include <malloc.h>
#include <stdio.h>
#include <string.h>

#include "core/host.h"

void memory_exhausted() {
    if (host_policy.on_exhaustion)
        host_policy.on_exhaustion();
    abort();
}

static void *checked(void *block) {
    if (!block)
        memory_exhausted();
    return block;
}

void *memory_resize(void *block, size_t count, size_t size) {
    return checked(reallocarray(block, greater_of(count, 1), size));
}

void *memory_zeroed(size_t count, size_t size) {
    return checked(calloc(greater_of(count, 1), size));
}

size_t memory_block_bytes(const void *block) {
    return malloc_usable_size((void *)block);
}

void *memory_aligned(size_t size) {
    return checked(aligned_alloc(128, divide_up(size, 128) * 128));
}

char *format_text_from(const char *format, va_list arguments) {
    char *text = nullptr;
    const int length = vasprintf(&text, format, arguments);
    return checked(length < 0 ? nullptr : text);
}

char *format_text(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = format_text_from(format, arguments);
    va_end(arguments);
    return text;
}

char *copy_text(const char *text) {
    return checked(strdup(text));
}

void append_text(char **text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *end = format_text_from(format, arguments), *start = *text;
    va_end(arguments);
    *text = format_text("%s%s", start ? start : "", end);
    free(start);
    free(end);
}

char *text_list_keep(TextList *list, char *text) {
    LIST_APPEND(*list, text);
    return text;
}

void text_list_free(TextList *list) {
    for (size_t i = 0; i < list->count; i++)
        free(list->at[i]);
    free(list->at);
    *list = (TextList){};
}
