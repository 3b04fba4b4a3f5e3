#include "core/text.h"

#include <inttypes.h>
#include <stdckdint.h>
#include <string.h>

#include "core/error.h"
#include "core/memory.h"

Span span_of(const char *text) {
    return (Span){text, text + strlen(text)};
}

Lines lines_of(Bytes bytes) {
    size_t mark = bytes_start_with(bytes, "\xef\xbb\xbf") ? 3 : 0;
    return (Lines){.rest = {bytes.at + mark, bytes.at + bytes.count}};
}

bool text_check(Bytes bytes) {
    if (bytes.count == 0)
        return FAIL("the file is empty");
    if (bytes_start_with(bytes, "\xff\xfe") || bytes_start_with(bytes, "\xfe\xff"))
        return FAIL("the file is UTF-16 text; save it as UTF-8");
    return !memchr(bytes.at, 0, lesser_of(bytes.count, 4096)) ||
           FAIL("the file is neither UTF-8 text nor a binary format that mazebench reads");
}

bool lines_fail(const Lines *lines) {
    return FAIL_IN("line %" PRIu64, lines->number);
}

Span span_take_until(Span *span, char separator) {
    const char *found = memchr(span->at, separator, span_length(*span));
    Span taken = {span->at, found ? found : span->end};
    span->at = found ? found + 1 : span->end;
    return taken;
}

Span span_trimmed(Span span) {
    while (span.at < span.end && is_blank(*span.at))
        span.at++;
    while (span.at < span.end && is_blank(span.end[-1]))
        span.end--;
    return span;
}

Span span_unquoted(Span span) {
    span = span_trimmed(span);
    const bool is_quoted = span_length(span) >= 2 && *span.at == '"' && span.end[-1] == '"';
    return (Span){span.at + is_quoted, span.end - is_quoted};
}

bool lines_next_filled(Lines *lines, Span *line) {
    while (lines_next(lines, line))
        if (span_length(*line = span_trimmed(*line)) > 0)
            return true;
    return false;
}

Span first_word_of(Bytes bytes) {
    Lines lines = lines_of(bytes);
    Span line;
    return lines_next_filled(&lines, &line) ? span_take_word(&line) : span_of("");
}

bool span_is(Span span, const char *text) {
    return span_length(span) == strlen(text) && strncasecmp(span.at, text, strlen(text)) == 0;
}

char *span_copy(Span span) {
    return format_text("%.*s", (int)span_length(span), span.at);
}

bool span_expect_end(Span rest) {
    rest = span_trimmed(rest);
    return rest.at == rest.end || FAIL("unexpected '%.*s' at the end", SPAN_SHOWN(rest));
}

bool parse_whole(Span text, const char *what, uint64_t least, uint64_t most, uint64_t *value) {
    text = span_trimmed(text);
    uint64_t number = 0;
    bool valid = text.at < text.end;
    for (const char *at = text.at; valid && at < text.end; at++) {
        unsigned digit = (unsigned)(*at - '0');
        valid = digit < 10 && !ckd_mul(&number, number, 10) && !ckd_add(&number, number, digit);
    }
    *value = number;
    if (valid && number >= least && number <= most)
        return true;
    return FAIL("%s must be a whole number from %" PRIu64 " to %" PRIu64 ", not %s'%.*s'", what,
                least, most, text.at < text.end && *text.at == '-' ? "the negative " : "",
                SPAN_SHOWN(text));
}

bool parse_real(Span text, const char *what, double least, double most, double *value) {
    text = span_trimmed(text);
    char copy[64], *end;
    snprintf(copy, sizeof copy, "%.*s", SPAN_SHOWN(text));
    *value = strtod(copy, &end);
    if (end != copy && (size_t)(end - copy) == span_length(text) && *value >= least &&
        *value <= most)
        return true;
    return FAIL("%s must be a number from %g to %g, not '%s'", what, least, most, copy);
}

bool parse_choice(Span text, const char *what, const char *const *names, int *index) {
    text = span_trimmed(text);
    for (*index = 0; names[*index]; ++*index)
        if (span_is(text, names[*index]))
            return true;
    error_set("unknown %s '%.*s'; choose from", what, SPAN_SHOWN(text));
    for (int i = 0; names[i]; i++)
        error_set("%s%s %s", error_message(), i ? "," : "", names[i]);
    return false;
}

const void *find_entry(Span text, const void *table) {
    const char *const *const *entry = table;
    while (*entry && !span_is(span_trimmed(text), **entry))
        entry++;
    return *entry;
}

const void *parse_entry(Span text, const char *what, const void *table) {
    const void *found = find_entry(text, table);
    if (found)
        return found;
    error_set("unknown %s '%.*s'; choose from", what, SPAN_SHOWN(span_trimmed(text)));
    for (const char *const *const *entry = table; *entry; entry++)
        error_set("%s%s %s", error_message(), entry == table ? "" : ",", **entry);
    return nullptr;
}

uint32_t span_take_character(Span *text) {
    const uint8_t *bytes = (const uint8_t *)text->at++;
    const size_t length = __builtin_clz(~((uint32_t)bytes[0] << 24));
    if (length < 2 || length > 4 || length > span_length(*text) + 1)
        return bytes[0];
    uint32_t code = bytes[0] & 0x7f >> length;
    for (size_t i = 1; i < length; i++) {
        if (bytes[i] >> 6 != 2)
            return bytes[0];
        code = code << 6 | (bytes[i] & 0x3f);
    }
    text->at += length - 1;
    return code;
}

CharacterText character_shown(uint32_t code) {
    const int trailing = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    char utf8[5] = {(char)(trailing ? 0xff80 >> trailing | code >> 6 * trailing : code)};
    for (int i = 1; i <= trailing; i++)
        utf8[i] = (char)(0x80 | (code >> 6 * (trailing - i) & 0x3f));
    const bool shows =
        (code >= ' ' && code < 0x7f) || (code > 0xa0 && code < 0x110000 && code >> 11 != 0x1b);
    CharacterText shown;
    if (shows)
        snprintf(shown.text, sizeof shown.text, trailing ? "'%s' (U+%04X)" : "'%s'", utf8, code);
    else
        snprintf(shown.text, sizeof shown.text, "U+%04X", code);
    return shown;
}
