#include "bench/results/json.h"

#include <math.h>

#include "core/memory.h"

char *valid_text(const char *text) {
    char *copy = copy_text(text);
    json_t *string = json_string(text);
    for (char *at = copy; !string && *at; at++)
        *at = (char)(*at & 0x80 ? '?' : *at);
    json_decref(string);
    return copy;
}

json_t *json_of_text(const char *text) {
    char *valid = valid_text(text);
    json_t *string = json_string_nocheck(valid);
    free(valid);
    return string;
}

void set_text(json_t *object, const char *key, const char *text) {
    if (text)
        json_object_set_new(object, key, json_of_text(text));
}

void set_flag(json_t *object, const char *key, bool is_set) {
    json_object_set_new(object, key, json_boolean(is_set));
}

void set_count(json_t *object, const char *key, uint64_t count) {
    json_object_set_new(object, key, json_integer((json_int_t)count));
}

void set_real(json_t *object, const char *key, double number) {
    json_object_set_new(object, key, isfinite(number) ? json_real(number) : json_null());
}

json_t *with_ratio(json_t *object, Ratio ratio) {
    set_real(object, "ratio", ratio.value);
    set_real(object, "low", ratio.low);
    set_real(object, "high", ratio.high);
    return object;
}

const char *text_in(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

double number_in(const json_t *object, const char *key) {
    const json_t *number = json_object_get(object, key);
    return json_is_number(number) ? json_number_value(number) : NAN;
}

json_t *member_of(json_t *object, const char *key, json_t *(*make)(void)) {
    if (!json_object_get(object, key))
        json_object_set_new(object, key, make());
    return json_object_get(object, key);
}

void json_print_rows(FILE *stream, const json_t *document) {
    const size_t flags = JSON_ENCODE_ANY | JSON_REAL_PRECISION(15);
    const char *key, *separator = "{";
    json_t *value, *row;
    json_object_foreach ((json_t *)document, key, value) {
        json_t *quoted = json_string(key);
        fprintf(stream, "%s\n", separator);
        json_dumpf(quoted, stream, flags);
        json_decref(quoted);
        separator = ",";
        fputs(json_is_array(value) ? ": [" : ": ", stream);
        size_t index;
        json_array_foreach (value, index, row) {
            char *text = json_dumps(row, flags);
            fprintf(stream, "%s\n  %s", index ? "," : "", text);
            free(text);
        }
        if (json_is_array(value))
            fputs("\n]", stream);
        else
            json_dumpf(value, stream, flags);
    }
    fputs("\n}\n", stream);
}
