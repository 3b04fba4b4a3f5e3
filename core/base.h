/* Integer helpers that every folder uses, and assert(), which the test builds check. Valid C23 and
 * C++23. */
#pragma once

#include <assert.h>
#include <stddef.h>
#include <stdint.h>

/* For functions whose constant arguments must fold away in each caller. */
#define ALWAYS_INLINE static inline __attribute__((always_inline))
/* Called from the search loops, so a user's compiled queue must be able to link to it. */
#define FOR_USERS_QUEUES __attribute__((visibility("default")))
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

static inline uint64_t lesser_of(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

static inline uint64_t greater_of(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

static inline uint64_t gap_between(uint64_t a, uint64_t b) {
    return (uint64_t)__builtin_llabs((long long)(a - b));
}

static inline uint64_t divide_up(uint64_t a, uint64_t b) {
    return (a + b - 1) / b;
}

/* `condition ? a : b` in a form that compilers do not turn back into a branch. */
static inline uint64_t pick_if(bool condition, uint64_t a, uint64_t b) {
    return b ^ ((a ^ b) & -(uint64_t)condition);
}

static inline bool bitmap_test(const uint64_t *words, uint64_t index) {
    return words[index / 64] >> (index % 64) & 1;
}

static inline void bitmap_set(uint64_t *words, uint64_t index) {
    words[index / 64] |= UINT64_C(1) << (index % 64);
}

static inline void bitmap_clear(uint64_t *words, uint64_t index) {
    words[index / 64] &= ~(UINT64_C(1) << (index % 64));
}

/* A word whose lowest `count` bits are set: all of them from 64 up. */
static inline uint64_t bitmap_word_below(uint64_t count) {
    return count < 64 ? (UINT64_C(1) << count) - 1 : UINT64_MAX;
}

/* Packs 64 bytes, each 0 or 1, into bits. The product gathers eight of them in its top byte. */
static inline uint64_t bitmap_word_of(const uint8_t *flags) {
    uint64_t word = 0;
    for (size_t i = 0; i < 64; i += 8) {
        uint64_t eight;
        __builtin_memcpy(&eight, flags + i, sizeof eight);
        word |= eight * UINT64_C(0x0102040810204080) >> 56 << i;
    }
    return word;
}

/* Unpacks 8 bits into bytes of 0 or 1: copies the byte eight times, and tests bit i of copy i. */
static inline uint64_t bitmap_flags_of(uint8_t bits) {
    const uint64_t ones = UINT64_C(0x0101010101010101);
    return ((bits * ones & UINT64_C(0x8040201008040201)) + 0x7f * ones) >> 7 & ones;
}
