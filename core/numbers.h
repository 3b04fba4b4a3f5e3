/* Lines of numbers, for the text formats that have millions of them. */
#pragma once

#include <stdio.h>
#include <string.h>

#include "core/memory.h"

typedef LIST(char) TextBlock;

/* Appends the lines for items `first` up to `end`. */
typedef void (*BlockFormatter)(void *context, uint64_t first, uint64_t end, TextBlock *text);

/* Writes the lines for `count` items in order, while other threads format the blocks after. On one
 * thread, the blocks are formatted in order too. Errors are left on the stream. */
void write_blocks(FILE *stream, int threads, uint64_t count, BlockFormatter format, void *context);

enum { EIGHT_DIGITS = 100000000, LONGEST_NUMBER = sizeof " -9223372036854775808" };

/* A byte for each digit, the leading one first. Every lane of the word is divided at once, by
 * multiplying: 10486 / 2^20 is 1/100 for four digits, and 103 / 2^10 is 1/10 for two. */
ALWAYS_INLINE uint64_t eight_digits(uint32_t number) {
    const uint64_t fours = number / 10000 | (uint64_t)(number % 10000) << 32,
                   hundreds = fours * 10486 >> 20 & UINT64_C(0x0000007f0000007f),
                   twos = hundreds | (fours - 100 * hundreds) << 16,
                   tens = twos * 103 >> 10 & UINT64_C(0x000f000f000f000f);
    return tens | (twos - 10 * tens) << 8;
}

ALWAYS_INLINE char *put_digits(char *at, uint64_t digits, unsigned skipped) {
    const uint64_t characters = (digits | UINT64_C(0x3030303030303030)) >> 8 * skipped;
    memcpy(at, &characters, sizeof characters);
    return at + sizeof characters - skipped;
}

/* May write up to seven bytes past the end that it returns. */
ALWAYS_INLINE char *put_number(char *at, uint64_t number) {
    uint64_t lower_groups[2];
    size_t count = 0;
    for (; UNLIKELY(number >= EIGHT_DIGITS) && count < COUNT_OF(lower_groups);
         number /= EIGHT_DIGITS)
        lower_groups[count++] = number % EIGHT_DIGITS;
    const uint64_t digits = eight_digits(number), last_digit = UINT64_C(1) << 56;
    at = put_digits(at, digits, __builtin_ctzll(digits | last_digit) / 8);
    while (count > 0)
        at = put_digits(at, eight_digits(lower_groups[--count]), 0);
    return at;
}

ALWAYS_INLINE void append_line(TextBlock *text, const char *word, const int64_t *numbers,
                               size_t count) {
    LIST_RESERVE(*text, strlen(word) + (count + 1) * LONGEST_NUMBER);
    char *at = mempcpy(text->at + text->count, word, strlen(word));
#pragma GCC unroll 3
    for (size_t i = 0; i < count; i++) {
        *at++ = ' ';
        if (numbers[i] < 0)
            *at++ = '-';
        at = put_number(at, numbers[i] < 0 ? -(uint64_t)numbers[i] : (uint64_t)numbers[i]);
    }
    *at++ = '\n';
    text->count = at - text->at;
}

/* A word, then one number or more. */
#define APPEND_NUMBERS(text, word, ...)                                                            \
    append_line(text, word, (int64_t[]){__VA_ARGS__},                                              \
                sizeof((int64_t[]){__VA_ARGS__}) / sizeof(int64_t))
