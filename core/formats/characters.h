/* Rows of characters as rows of bits, for the two text formats. */
#pragma once

#include "core/text.h"

/* Sets bit x wherever character x is one of the four in `set`. Returns how many it set. */
static inline size_t match_characters(Span line, const char set[4], uint64_t *bits) {
    size_t total = 0;
    for (size_t first = 0; first < span_length(line); first += 64) {
        uint8_t flags[64] = {0};
        const char *at = line.at + first;
        for (size_t i = 0, count = lesser_of(64, span_length(line) - first); i < count; i++)
            flags[i] =
                (at[i] == set[0]) | (at[i] == set[1]) | (at[i] == set[2]) | (at[i] == set[3]);
        bits[first / 64] = bitmap_word_of(flags);
        total += __builtin_popcountll(bits[first / 64]);
    }
    return total;
}
