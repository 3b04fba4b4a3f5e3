/* Lines, words and numbers, for every text format and for flags. */
#pragma once

#include <string.h>

#include "core/file.h"

/* A piece of someone else's text. */
typedef struct {
    const char *at, *end;
} Span;

typedef struct {
    Span rest;
    uint64_t number; /* of the line last read, from 1 */
} Lines;

Span span_of(const char *text);

/* Skips a UTF-8 byte order mark. */
Lines lines_of(Bytes bytes);

/* Fails, naming the cause, on UTF-16 and on binary data. */
bool text_check(Bytes bytes);

/* Adds the line's number to the error, and returns false. */
bool lines_fail(const Lines *lines);

static inline size_t span_length(Span span) {
    return (size_t)(span.end - span.at);
}

/* For "%.*s" in a message, which should not repeat a long line. */
#define SPAN_SHOWN(span) (int)lesser_of(span_length(span), 60), (span).at

typedef struct {
    char text[24];
} CharacterText;

/* For a message: quoted, and with its code unless it is plain ASCII. */
CharacterText character_shown(uint32_t code);

/* Takes one UTF-8 character. A byte that is part of none is taken as Latin-1. */
uint32_t span_take_character(Span *text);

/* Lines may end in LF, CRLF or CR, and the last in nothing. */
static inline bool lines_next(Lines *lines, Span *line) {
    const char *at = lines->rest.at, *end = lines->rest.end;
    if (at == end)
        return false;
    line->at = at;
    while ((at += strcspn(at, "\r\n")) < end && *at == '\0')
        at++;
    line->end = at;
    at += at < end && *at == '\r';
    at += at < end && *at == '\n';
    lines->rest.at = at;
    lines->number++;
    return true;
}

static inline bool is_blank(char c) {
    return c == ' ' || c == '\t';
}

/* Takes the next run of non-blanks, which is empty at the end. */
static inline Span span_take_word(Span *span) {
    while (span->at < span->end && is_blank(*span->at))
        span->at++;
    Span word = {span->at, span->at};
    while (word.end < span->end && !is_blank(*word.end))
        word.end++;
    span->at = word.end;
    return word;
}

/* Takes all before the first `separator`, and drops the separator. */
Span span_take_until(Span *span, char separator);
Span span_trimmed(Span span);
/* Trimmed, and without a pair of double quotes round it. */
Span span_unquoted(Span span);

/* The next line that is not blank, trimmed. */
bool lines_next_filled(Lines *lines, Span *line);
Span first_word_of(Bytes bytes);

/* Ignores case. */
bool span_is(Span span, const char *text);
char *span_copy(Span span);

/* Fails if anything but blanks is left. */
bool span_expect_end(Span rest);

/* Each of these fails with a message that names `what`, the text and the values allowed. */
bool parse_whole(Span text, const char *what, uint64_t least, uint64_t most, uint64_t *value);
bool parse_real(Span text, const char *what, double least, double most, double *value);
bool parse_choice(Span text, const char *what, const char *const *names, int *index);

/* From a table of pointers, which ends with NULL, to structs whose first member is their name. Each
 * returns NULL if it is not there, and the second sets the error. */
const void *find_entry(Span text, const void *table);
const void *parse_entry(Span text, const char *what, const void *table);
