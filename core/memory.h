/* Allocation that never returns NULL, and growable lists. Release everything with free(). */
#pragma once

#include <stdarg.h>
#include <stdlib.h>

#include "core/base.h"

/* For an allocation that fails in spite of planning. */
[[noreturn]] void memory_exhausted();

FOR_USERS_QUEUES void *memory_resize(void *block, size_t count, size_t size)
    __attribute__((returns_nonnull));
void *memory_zeroed(size_t count, size_t size) __attribute__((returns_nonnull));
/* What the allocator set aside for a block, or 0 for NULL. */
size_t memory_block_bytes(const void *block);
/* On cache lines of its own, for state that one thread writes while another works nearby. */
void *memory_aligned(size_t size) __attribute__((returns_nonnull));
char *format_text(const char *format, ...) __attribute__((format(printf, 1, 2), returns_nonnull));
char *format_text_from(const char *format, va_list arguments) __attribute__((returns_nonnull));
char *copy_text(const char *text) __attribute__((returns_nonnull));
/* Replaces an allocated text, or NULL, with a longer one. */
void append_text(char **text, const char *format, ...) __attribute__((format(printf, 2, 3)));

#define ALLOCATE(type, count) ((type *)memory_resize(nullptr, count, sizeof(type)))
#define ALLOCATE_ZEROED(type, count) ((type *)memory_zeroed(count, sizeof(type)))

/* A zeroed list is empty. */
#define LIST(type)                                                                                 \
    struct {                                                                                       \
        type *at;                                                                                  \
        size_t count, capacity;                                                                    \
    }

static inline void *list_grown(void *at, size_t *capacity, size_t needed, size_t size) {
    if (UNLIKELY(needed > *capacity || !at)) {
        *capacity = greater_of(greater_of(needed, 2 * *capacity), 16);
        return memory_resize(at, *capacity, size);
    }
    return at;
}

/* Makes room for `extra` more elements. */
#define LIST_RESERVE(list, extra)                                                                  \
    ((list).at = (__typeof__((list).at))list_grown(                                                \
         (list).at, &(list).capacity, (list).count + (extra), sizeof(__typeof__(*(list).at))))
#define LIST_APPEND(list, ...) (LIST_RESERVE(list, 1), (list).at[(list).count++] = (__VA_ARGS__))
/* Gives back the room that it has to spare. */
#define LIST_TRIM(list)                                                                            \
    ((list).at = (__typeof__((list).at))memory_resize(                                             \
         (list).at, (list).capacity = (list).count + 1, sizeof(__typeof__(*(list).at))))

typedef LIST(uint64_t) WordList;
typedef LIST(char *) TextList;

/* Hands an allocated text over to the list, and returns it. */
char *text_list_keep(TextList *list, char *text);

/* Frees each text as well as the list. */
void text_list_free(TextList *list);
