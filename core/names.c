#include "core/names.h"

#include <search.h>
#include <string.h>

/* One allocation, with the text after it. */
typedef struct {
    const char *text;
    size_t number;
} Name;

static int compare_names(const void *a, const void *b) {
    return strcmp(((const Name *)a)->text, ((const Name *)b)->text);
}

size_t names_find(const Names *names, const char *name) {
    Name *const *found = tfind(&(Name){.text = name}, &names->tree, compare_names);
    return found ? (*found)->number : NAME_ABSENT;
}

size_t names_add(Names *names, const char *name) {
    const size_t known = names_find(names, name), bytes = strlen(name) + 1;
    if (known != NAME_ABSENT)
        return known;
    Name *added = memory_resize(nullptr, 1, sizeof *added + bytes);
    *added = (Name){memcpy(added + 1, name, bytes), names->count};
    if (!tsearch(added, &names->tree, compare_names))
        memory_exhausted();
    LIST_APPEND(*names, added->text);
    return added->number;
}

size_t names_add_formatted(Names *names, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *name = format_text_from(format, arguments);
    va_end(arguments);
    const size_t number = names_add(names, name);
    free(name);
    return number;
}

void names_free(Names *names) {
    tdestroy(names->tree, free);
    free(names->at);
    *names = (Names){};
}
