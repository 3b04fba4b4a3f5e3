/* Small conveniences over Jansson. */
#pragma once

#include <jansson.h>
#include <stdio.h>

#include "bench/results/statistics.h"

/* JSON holds only UTF-8, so in any other text the high bytes become '?'. The caller frees both. */
char *valid_text(const char *text);
json_t *json_of_text(const char *text);

/* Does nothing if `text` is NULL. */
void set_text(json_t *object, const char *key, const char *text);
void set_flag(json_t *object, const char *key, bool is_set);
void set_count(json_t *object, const char *key, uint64_t count);
/* A number that is not finite becomes null. */
void set_real(json_t *object, const char *key, double number);
/* Sets `ratio`, `low` and `high`, and returns the object. */
json_t *with_ratio(json_t *object, Ratio ratio);

/* "" and NAN where there is none. */
const char *text_in(const json_t *object, const char *key);
double number_in(const json_t *object, const char *key);

/* The member of that key, which is first made by `make` if it is missing. */
json_t *member_of(json_t *object, const char *key, json_t *(*make)(void));

/* An object, with each element of its arrays on a line, so that it is easy to grep and to diff. */
void json_print_rows(FILE *stream, const json_t *document);
