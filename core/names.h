/* Distinct names, numbered in the order in which they were added. Zeroed, it is empty. */
#pragma once

#include "core/memory.h"

typedef struct {
    const char **at; /* owned */
    size_t count, capacity;
    void *tree;
} Names;

#define NAME_ABSENT SIZE_MAX

/* Returns the name's number. A new name is copied. */
size_t names_add(Names *names, const char *name);
size_t names_add_formatted(Names *names, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* The name's number, or NAME_ABSENT. */
size_t names_find(const Names *names, const char *name);
void names_free(Names *names);
