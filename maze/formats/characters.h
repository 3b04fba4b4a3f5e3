/* Rows of characters as rows of bits, for the two text formats. */
#pragma once

#include "core/text.h"

/* Sets bit x wherever character x is one of the four in `set`. Returns how many it set. */
static inline size_t match_characters(Span line, const char set[4], uint64_t *bits) {
    typedef char Characters __attribute__((vector_size(16)));
    size_t total = 0;
    for (size_t first = 0; first < span_length(line); first += 64) {
        Characters text[4] = {};
        if (first + sizeof text <= span_length(line))
            memcpy(text, line.at + first, sizeof text);
        else
            memcpy(text, line.at + first, span_length(line) - first);
        for (Characters *part = text; part < text + COUNT_OF(text); part++)
            *part = (Characters)((*part == set[0]) | (*part == set[1]) | (*part == set[2]) |
                                 (*part == set[3])) &
                    1;
        bits[first / 64] = bitmap_word_of((const uint8_t *)text);
        total += __builtin_popcountll(bits[first / 64]);
    }
    return total;
}
