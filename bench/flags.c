#include "bench/flags.h"

#include <inttypes.h>

#include "core/error.h"
#include "core/parallel.h"

bool take_text(const Flag *flag, void *text, char *value) {
    *(const char **)text = value;
    return *value || FAIL("--%s needs a value", flag->name);
}

bool take_text_once(const Flag *flag, void *text, char *value) {
    if (*(const char **)text)
        return FAIL("this command takes one %s; run takes several", flag->name);
    return take_text(flag, text, value);
}

bool add_to_list(const Flag *flag, void *text_list, char *value) {
    LIST_APPEND(*(TextList *)text_list, value);
    return *value || FAIL("--%s needs a value", flag->name);
}

bool take_switch(const Flag *flag, void *boolean, char *value) {
    static const char *const words[] = {"false", "true", "no", "yes", "0", "1",    "off",
                                        "on",    "f",    "t",  "n",   "y", nullptr};
    int index = 1;
    if (value && !parse_choice(span_of(value), flag->name, words, &index))
        return false;
    *(bool *)boolean = index % 2;
    return true;
}

bool take_whole(const Flag *flag, void *whole, char *value) {
    return parse_whole(span_of(value), flag->name, (uint64_t)flag->least, (uint64_t)flag->most,
                       whole);
}

bool take_real(const Flag *flag, void *real, char *value) {
    return parse_real(span_of(value), flag->name, flag->least, flag->most, real);
}

Span without_suffix(const char *value, char suffix) {
    Span span = span_of(value);
    span.end -= span.end > span.at && span.end[-1] == suffix;
    return span;
}

bool take_seconds(const Flag *flag, void *real, char *value) {
    return parse_real(without_suffix(value, 's'), flag->name, flag->least, flag->most, real);
}

bool take_choice(const Flag *flag, void *index, char *value) {
    assert(flag->size == sizeof(int));
    return parse_choice(span_of(value), flag->name, flag->choices, index);
}

/* "5%", "5" and "0.05" are the same. */
bool take_percentage(const Flag *flag, void *share, char *value) {
    const Span number = without_suffix(value, '%');
    if (!parse_real(number, flag->name, 0, 10000, share))
        return false;
    *(double *)share /= *number.end || *(double *)share >= 1 ? 100 : 1;
    return true;
}

bool take_threads(const Flag *flag, void *count, char *value) {
    (void)flag;
    uint64_t threads = parallel_default_threads();
    const bool valid = strcmp(value, "all") == 0 || strcmp(value, "sweep") == 0 ||
                       parse_whole(span_of(value), "threads", 1, MOST_THREADS, &threads);
    *(int *)count = (int)threads;
    return valid;
}

bool add_threads(const Flag *flag, void *text_list, char *value) {
    return take_threads(flag, &(int){}, value) && add_to_list(flag, text_list, value);
}

bool add_settings(const Flag *flag, void *text_list, char *value) {
    for (Span rest = span_of(value); span_length(rest) > 0;) {
        const Span setting = span_take_until(&rest, ',');
        if (!memchr(setting.at, '=', span_length(setting)) || *setting.at == '=')
            return FAIL("--%s needs KEY=VALUE, not '%.*s'", flag->name, SPAN_SHOWN(setting));
    }
    LIST_APPEND(*(TextList *)text_list, value);
    return true;
}

char *show_whole(const Flag *flag, const void *whole) {
    (void)flag;
    return *(const uint64_t *)whole ? format_text("%" PRIu64, *(const uint64_t *)whole) : nullptr;
}

char *show_real(const Flag *flag, const void *real) {
    (void)flag;
    return *(const double *)real > 0 ? format_text("%g", *(const double *)real) : nullptr;
}

char *show_switch(const Flag *flag, const void *boolean) {
    (void)flag;
    return *(const bool *)boolean ? copy_text("true") : nullptr;
}

bool flag_repeats(const Flag *flag) {
    return flag->set == add_to_list || flag->set == add_threads || flag->set == add_settings;
}

void append_flag(char **text, const Flag *flag, const void *options) {
    char *value = flag->show(flag, (const char *)options + flag->offset);
    if (value)
        append_text(text, "/%s:%s", flag->name, value);
    free(value);
}

void bind_flag(Bindings *bindings, const Flag *flag, void *options) {
    LIST_APPEND(*bindings, (Binding){flag, (char *)options + flag->offset});
}

void bind_flags(Bindings *bindings, const Flag *table, void *options) {
    for (const Flag *flag = table; flag->name; flag++)
        bind_flag(bindings, flag, options);
}

const Binding *binding_named(const Bindings *bindings, Span name) {
    for (size_t i = 0; i < bindings->count; i++)
        if (span_is(name, bindings->at[i].flag->name))
            return &bindings->at[i];
    return nullptr;
}
