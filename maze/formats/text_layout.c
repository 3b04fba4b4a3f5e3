#include "maze/formats/text_layout.h"

#include <ctype.h>
#include <math.h>

#include "core/error.h"

static Span without_trailing_blanks(Span line) {
    while (line.end > line.at && is_blank(line.end[-1]))
        line.end--;
    return line;
}

static bool is_letter(char c) {
    return (unsigned)((c | 32) - 'a') < 26;
}

/* Two marks may stand side by side, among walls and floor that are letters. A word has more. */
static bool is_title(Span line, const char *walls) {
    uint32_t letters = 0;
    bool is_underline = true;
    if (strncmp(line.at, "```", 3) == 0)
        return true;
    for (const char *at = line.at; at < line.end; at++) {
        is_underline &= *at == '=' && !strchr(walls, '=');
        if (!is_letter(*at))
            letters = 0;
        else if (!strchr("XO", *at) && !strchr(walls, *at))
            letters |= 1U << ((*at | 32) - 'a');
        if (__builtin_popcount(letters) >= 3)
            return true;
    }
    return is_underline;
}

/* Returns how many whole numbers the line has, or 0 if it has anything else or more than four. */
static size_t read_numbers(Span line, uint64_t numbers[4]) {
    size_t count = 0;
    for (const char *at = line.at; at < line.end;) {
        if (strchr(" \t,;x", *at)) {
            at++;
            continue;
        }
        if (!isdigit((uint8_t)*at) || count == 4)
            return 0;
        for (numbers[count] = 0; at < line.end && isdigit((uint8_t)*at); at++)
            numbers[count] = 10 * numbers[count] + (*at - '0');
        count++;
    }
    return count;
}

static size_t count_characters(Span line, const char *left_out) {
    size_t count = 0;
    for (const char *at = line.at; at < line.end; at++)
        count += !strchr(left_out, *at);
    return count;
}

static size_t count_cells(Span line) {
    const size_t separators = span_length(line) - count_characters(line, ",;");
    size_t words = 0;
    while (span_length(span_take_word(&line)) > 0)
        words++;
    return separators ? separators + 1 : words;
}

/* A line of a few numbers, which could not be a row like `sample`, or which counts the rows after
 * it. */
static bool is_size_line(Span line, Span sample, size_t rows_after) {
    uint64_t numbers[4];
    const size_t count = read_numbers(line, numbers);
    if (count == 0 || line.at == sample.at)
        return false;
    if (count_characters(sample, "0123456789 \t,;.+-eE") > 2)
        return true;
    const bool is_like_sample =
        count_characters(line, " \t,;") == count_characters(sample, " \t,;") ||
        count == count_cells(sample);
    const bool is_one_word =
        count == 1 && span_length(span_trimmed(line)) != span_length(span_trimmed(sample));
    return !is_like_sample || is_one_word ||
           (count == 2 && rows_after > 1 && lesser_of(numbers[0], numbers[1]) > 1 &&
            (numbers[0] == rows_after || numbers[1] == rows_after));
}

/* Beyond a blank line, a few letters are a title too. */
static bool is_margin(const TextLayout *layout, size_t row, Span inward, const char *walls) {
    const Span line = layout->rows.at[row], *sample = &layout->rows.at[layout->rows.count / 2];
    if (span_length(line) == 0 || is_title(line, walls))
        return true;
    while (sample + 1 < layout->rows.at + layout->rows.count &&
           (span_length(*sample) == 0 || is_title(*sample, walls)))
        sample++;
    const bool is_empty_row_of_sheet =
        isdigit((uint8_t)*sample->at) && count_characters(line, ",;") == 0;
    return is_empty_row_of_sheet || is_size_line(line, *sample, layout->rows.count - 1 - row) ||
           (span_length(inward) == 0 && count_characters(line, "#") == span_length(line) &&
            line.at != sample->at && is_letter(*span_trimmed(line).at));
}

static void trim_margin(TextLayout *layout, const char *walls) {
    Span *rows = layout->rows.at;
    while (layout->rows.count > 0 && span_length(rows[layout->rows.count - 1]) == 0)
        layout->rows.count--;
    size_t first = 0, end = layout->rows.count;
    while (first < end && is_margin(layout, first, rows[lesser_of(first + 1, end - 1)], walls))
        first++;
    while (end > first + 1 && is_margin(layout, end - 1, rows[end - 2], walls))
        end--;
    memmove(rows, rows + first, (end - first) * sizeof *rows);
    layout->rows.count = end - first;
    layout->first_line = first + 1;
}

static void trim_indent(TextLayout *layout) {
    Span *const first = layout->rows.at, *const end = first + layout->rows.count;
    layout->indent = span_trimmed(*first).at - first->at;
    for (const Span *row = first; row < end; row++)
        for (size_t i = 0; i < lesser_of(layout->indent, span_length(*row)); i++)
            layout->indent = row->at[i] == first->at[i] ? layout->indent : i;
    for (Span *row = first; row < end; row++)
        row->at += lesser_of(layout->indent, span_length(*row));
}

/* One character, a number, or nothing, which is a blank. Returns 0 for anything else. */
static uint32_t character_of(Span word) {
    word = span_unquoted(word);
    if (span_length(word) == 0)
        return ' ';
    Span rest = word;
    const uint32_t character = span_take_character(&rest);
    if (span_length(rest) == 0)
        return character;
    char *end = nullptr;
    const double value =
        span_length(word) > 2 && strchr(".eE", word.at[1]) ? strtod(word.at, &end) : -1;
    return value >= 0 && value < 10 && end == word.end && value == floor(value)
               ? '0' + (uint32_t)value
               : 0;
}

static bool is_split_by(const TextLayout *layout, char separator) {
    bool is_split = false;
    for (size_t i = 0; i < layout->rows.count; i++) {
        Span row = layout->rows.at[i];
        const bool has_it = memchr(row.at, separator, span_length(row));
        is_split |= has_it;
        if (!has_it && span_length(row) > 0 && (i == 0 || !character_of(row)))
            return false;
        /* Elsewhere a tab is as likely to stand for blanks. */
        while (separator == '\t' && span_length(row) > 0)
            if (!character_of(span_take_until(&row, '\t')))
                return false;
    }
    return is_split;
}

/* Every row has as many words, each a cell, and so the floor is no blank. */
static bool is_split_into_words(const TextLayout *layout) {
    size_t wanted = 0;
    bool shows_floor = false;
    for (size_t i = 0; i < layout->rows.count; i++) {
        size_t count = 0;
        for (Span row = layout->rows.at[i], word; span_length(word = span_take_word(&row)) > 0;
             count++) {
            const uint32_t character = character_of(word);
            if (!character && !isdigit((uint8_t)word.end[-1]))
                return false;
            shows_floor |= character > 127 || strchr(".0Oo-_", (int)character);
        }
        wanted = i == 0 ? count : wanted;
        if (count != wanted || count < 2)
            return false;
    }
    return shows_floor;
}

/* Every second column is blank, and the first and last rows are a wall. */
static bool is_alternate(const TextLayout *layout) {
    for (size_t i = 0; i < layout->rows.count; i++) {
        size_t column = 0, filled = 0;
        for (Span row = layout->rows.at[i]; span_length(row) > 0; column++) {
            const bool is_filled = span_take_character(&row) != ' ';
            if (is_filled && column % 2)
                return false;
            filled += is_filled;
        }
        if ((i == 0 || i + 1 == layout->rows.count) && (filled < 4 || 8 * filled < 3 * column))
            return false;
    }
    return layout->rows.count >= 3;
}

bool layout_find(Bytes bytes, const char *walls, TextLayout *layout) {
    *layout = (TextLayout){};
    LIST_RESERVE(layout->rows, 1);
    Lines lines = lines_of(bytes);
    for (Span line; lines_next(&lines, &line);)
        LIST_APPEND(layout->rows, without_trailing_blanks(line));
    trim_margin(layout, walls);
    if (layout->rows.count == 0)
        return FAIL("this is not a picture, a map, a graph or a maze in text");
    /* A row of blanks is floor, but an empty one may as well part two mazes. */
    for (size_t i = 0; i < layout->rows.count; i++)
        if (span_length(layout->rows.at[i]) == 0 && !is_blank(*layout->rows.at[i].at))
            return FAIL("line %zu: an empty line inside the maze; if it is a row, fill it with "
                        "blanks or dots",
                        i + layout->first_line);
    trim_indent(layout);
    for (const char *separator = ",;\t"; *separator && !layout->separator; separator++)
        layout->separator =
            !strchr(walls, *separator) && is_split_by(layout, *separator) ? *separator : '\0';
    layout->split = layout->separator             ? SPLIT_SEPARATOR
                    : is_split_into_words(layout) ? SPLIT_WORDS
                    : is_alternate(layout)        ? SPLIT_ALTERNATE
                                                  : SPLIT_NONE;
    return true;
}

void layout_free(TextLayout *layout) {
    free(layout->rows.at);
    free(layout->cells.at);
}

uint32_t layout_character(const TextLayout *layout, uint8_t cell) {
    return cell < 128 ? cell : layout->exotic[cell - 128];
}

static bool add_cell(TextLayout *layout, uint32_t character) {
    enum { NO_BREAK_SPACE = 0xa0, WIDE_SPACE = 0x3000, EMOJI_STYLE = 0xfe0f };
    if (character == EMOJI_STYLE)
        return true;
    character = character == NO_BREAK_SPACE || character == WIDE_SPACE ? ' ' : character;
    size_t index = 0;
    while (character >= 128 && index < layout->exotic_count && layout->exotic[index] != character)
        index++;
    if (index == MOST_EXOTIC)
        return FAIL("it has too many kinds of character to be a maze");
    if (character >= 128 && index == layout->exotic_count)
        layout->exotic[layout->exotic_count++] = character;
    LIST_APPEND(layout->cells, (char)(character < 128 ? character : 128 + index));
    return true;
}

static bool is_ascii(Span text) {
    uint8_t bits = 0;
    for (const char *at = text.at; at < text.end; at++)
        bits |= (uint8_t)*at;
    return bits < 128;
}

/* Takes a row of single bytes with one separator between them, as nearly all split rows are. */
static bool take_every_other(TextLayout *layout, Span row) {
    const char separator = (char)(layout->separator ? layout->separator : ' ');
    const size_t count = span_length(row) / 2 + 1;
    if (span_length(row) % 2 == 0 || !is_ascii(row))
        return false;
    LIST_RESERVE(layout->cells, count);
    char *restrict cells = layout->cells.at;
    uint8_t is_uneven = row.end[-1] == separator;
    for (size_t i = 0; i + 1 < count; i++) {
        cells[i] = row.at[2 * i];
        is_uneven |=
            (cells[i] == separator) | (cells[i] == '\t') | (row.at[2 * i + 1] != separator);
    }
    cells[count - 1] = row.end[-1];
    layout->cells.count = is_uneven ? 0 : count;
    return !is_uneven;
}

bool layout_cells(TextLayout *layout, size_t row, Span *cells) {
    Span rest = *cells = layout->rows.at[row];
    if (layout->split == SPLIT_NONE && is_ascii(rest))
        return true;
    layout->cells.count = 0;
    LIST_RESERVE(layout->cells, 1);
    if (layout->split != SPLIT_NONE && take_every_other(layout, rest))
        rest.at = rest.end;
    while (span_length(rest) > 0) {
        Span word = {rest.at, rest.at};
        if (layout->split == SPLIT_SEPARATOR || layout->split == SPLIT_WORDS)
            word = layout->separator ? span_take_until(&rest, layout->separator)
                                     : span_take_word(&rest);
        const uint32_t character =
            word.at == rest.at ? span_take_character(&rest) : character_of(word);
        rest.at += layout->split == SPLIT_ALTERNATE && span_length(rest) > 0;
        if (!character)
            return FAIL("cell %zu is '%.*s', and a cell must be one character",
                        layout->cells.count + 1, SPAN_SHOWN(span_trimmed(word)));
        if (!add_cell(layout, character))
            return false;
    }
    *cells =
        without_trailing_blanks((Span){layout->cells.at, layout->cells.at + layout->cells.count});
    return true;
}
