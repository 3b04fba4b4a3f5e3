/* How a flag is declared, once, and what it does with its value. Each command has a struct of
 * options and a table of these. A suite file uses the same names as `run`. */
#pragma once

#include <stddef.h>

#include "core/memory.h"
#include "core/text.h"

/* In a suite, a path is taken from the suite's folder. */
typedef enum { VALUE_IS_PLAIN, VALUE_MAY_BE_FILE, VALUE_MAY_BE_PLUGIN } ValueKind;

typedef struct Flag {
    const char *name, *value, *help; /* `value` is NULL for a switch */
    bool (*set)(const struct Flag *flag, void *field, char *value);
    size_t offset, size; /* of its field; see FIELD */

    double least, most;
    const char *const *choices; /* ends with NULL */
    bool is_dash_o, is_needed;
    bool shapes_output; /* of `run`, and changes nothing that is measured */
    ValueKind kind;

    /* For a flag that goes into a benchmark's name: the value, which the caller frees, or NULL at
     * its default. */
    char *(*show)(const struct Flag *flag, const void *field);
} Flag;

#define FIELD(type, member)                                                                        \
    .offset = offsetof(type, member), .size = sizeof(typeof(((type *)0)->member))
#define OUTPUT_FLAG(type, member, needed)                                                          \
    {"output",                                                                                     \
     "FILE",                                                                                       \
     "where to write; also -o",                                                                    \
     take_text,                                                                                    \
     FIELD(type, member),                                                                          \
     .is_dash_o = true,                                                                            \
     .is_needed = (needed)}

/* Each fails with a message that names the flag. A text is borrowed. */
bool take_text(const Flag *flag, void *text, char *value);
bool take_text_once(const Flag *flag, void *text, char *value);
bool add_to_list(const Flag *flag, void *text_list, char *value);
bool take_switch(const Flag *flag, void *boolean, char *value);
bool take_whole(const Flag *flag, void *whole, char *value);
bool take_real(const Flag *flag, void *real, char *value);
bool take_seconds(const Flag *flag, void *real, char *value);
bool take_choice(const Flag *flag, void *index, char *value);
bool take_percentage(const Flag *flag, void *share, char *value);
bool take_threads(const Flag *flag, void *count,
                  char *value); /* an int; `sweep` gives its largest */
bool add_threads(const Flag *flag, void *text_list, char *value);
bool add_settings(const Flag *flag, void *text_list, char *value); /* KEY=VALUE,... */

char *show_whole(const Flag *flag, const void *whole);
char *show_real(const Flag *flag, const void *real);
char *show_switch(const Flag *flag, const void *boolean);

/* Whether each use of it adds to a list. */
bool flag_repeats(const Flag *flag);

/* Appends "/name:value" to an allocated text, unless the flag is at its default in these options.
 */
void append_flag(char **text, const Flag *flag, const void *options);

Span without_suffix(const char *value, char suffix);

/* A flag, with the field that it sets. */
typedef struct {
    const Flag *flag;
    void *field;
} Binding;

typedef LIST(Binding) Bindings;

void bind_flag(Bindings *bindings, const Flag *flag, void *options);
/* The table ends with a NULL name. */
void bind_flags(Bindings *bindings, const Flag *table, void *options);

/* NULL if no flag has that name. */
const Binding *binding_named(const Bindings *bindings, Span name);

typedef struct {
    const Flag *flag;
    char *value;
    bool is_from_environment;
} GivenFlag;

typedef LIST(GivenFlag) GivenFlags;
