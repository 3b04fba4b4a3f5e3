/* Splits entries round a bound, without a branch, in vectors where the processor has them. */
#pragma once

#include "any_form.h"
#ifdef __AVX2__
#include <immintrin.h>
#endif

/* It may write this many entries past the true end of either side. */
enum { PARTITION_SLACK = 64 / sizeof(QueueEntry) };

typedef struct {
    QueueEntry *low, *high;
} Sides;

/* An entry is one or two 64-bit lanes, and its key is the first of them, or that one's lower half.
 */
enum { ENTRY_LANES = sizeof(QueueEntry) / 8, KEY_SHIFT = 64 - 8 * sizeof(KeyBits) };

/* From a bit for each lane that is low, to the same for each lane whose entry is. */
static inline unsigned lanes_of_entries(unsigned lanes) {
    return ENTRY_LANES == 2 ? 3 * (lanes & 0x55) : lanes;
}

#if defined(__AVX512F__)
enum { VECTOR_LANES = 8 };

static inline unsigned split_vector(const QueueEntry *from, KeyBits most_low, Sides to) {
    const __m512i entries = _mm512_loadu_si512(from);
    const unsigned low = lanes_of_entries(
        _mm512_cmple_epu64_mask(_mm512_slli_epi64(entries, KEY_SHIFT),
                                _mm512_set1_epi64((int64_t)((uint64_t)most_low << KEY_SHIFT))));
    _mm512_storeu_si512(to.low, _mm512_maskz_compress_epi64(low, entries));
    _mm512_storeu_si512(to.high, _mm512_maskz_compress_epi64(~low, entries));
    return __builtin_popcount(low);
}
#elif defined(__AVX2__)
enum { VECTOR_LANES = 4 };

/* For each set of lanes, the order of 32-bit words that moves them to the front. */
#define WORDS_OF(a, b, c, d)                                                                       \
    {2 * (a), 2 * (a) + 1, 2 * (b), 2 * (b) + 1, 2 * (c), 2 * (c) + 1, 2 * (d), 2 * (d) + 1}
static const uint32_t LANES_IN_FRONT[16][8] __attribute__((aligned(32))) = {
    WORDS_OF(0, 0, 0, 0), WORDS_OF(0, 0, 0, 0), WORDS_OF(1, 0, 0, 0), WORDS_OF(0, 1, 0, 0),
    WORDS_OF(2, 0, 0, 0), WORDS_OF(0, 2, 0, 0), WORDS_OF(1, 2, 0, 0), WORDS_OF(0, 1, 2, 0),
    WORDS_OF(3, 0, 0, 0), WORDS_OF(0, 3, 0, 0), WORDS_OF(1, 3, 0, 0), WORDS_OF(0, 1, 3, 0),
    WORDS_OF(2, 3, 0, 0), WORDS_OF(0, 2, 3, 0), WORDS_OF(1, 2, 3, 0), WORDS_OF(0, 1, 2, 3)};

static inline void store_lanes(QueueEntry *to, __m256i entries, unsigned lanes) {
    _mm256_storeu_si256((__m256i *)to, _mm256_permutevar8x32_epi32(
                                           entries, *(const __m256i *)LANES_IN_FRONT[lanes]));
}

/* The comparison is signed, and every key is below 2^63. */
static inline unsigned split_vector(const QueueEntry *from, KeyBits most_low, Sides to) {
    const __m256i entries = _mm256_loadu_si256((const __m256i *)from),
                  keys = entries & _mm256_set1_epi64x((int64_t)(KeyBits)-1);
    const unsigned high = lanes_of_entries(_mm256_movemask_pd(
        (__m256d)_mm256_cmpgt_epi64(keys, _mm256_set1_epi64x((int64_t)most_low))));
    store_lanes(to.low, entries, high ^ 15);
    store_lanes(to.high, entries, high);
    return VECTOR_LANES - __builtin_popcount(high);
}
#endif

/* Appends each entry to the low side if its key is at most `most_low`. Returns the sides' new ends.
 */
static inline Sides partition(const QueueEntry *next, const QueueEntry *end, KeyBits most_low,
                              Sides to) {
#ifdef __AVX2__
    const ptrdiff_t at_once = 8 * (size_t)VECTOR_LANES / sizeof(QueueEntry);
    for (; ENTRY_LANES > 0 && end - next >= at_once; next += at_once) {
        const size_t low_bytes = 8 * (size_t)split_vector(next, most_low, to);
        to.low = (QueueEntry *)((char *)to.low + low_bytes);
        to.high = (QueueEntry *)((char *)(to.high + at_once) - low_bytes);
    }
#endif
    for (; next < end; next++) {
        const QueueEntry entry = *next;
        *to.low = entry;
        *to.high = entry;
        to.low += key_bits(entry) <= most_low;
        to.high += key_bits(entry) > most_low;
    }
    return to;
}
