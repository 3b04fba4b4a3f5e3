#pragma once

#include "core/base.h"

/* Swaps byte j of word i with byte i of word j, by halves. */
static inline void transpose_bytes(uint64_t words[8]) {
    static const uint64_t lower_halves[] = {0x00ff00ff00ff00ff, 0x0000ffff0000ffff,
                                            0x00000000ffffffff};
#pragma GCC unroll 3
    for (unsigned round = 0; round < 3; round++)
#pragma GCC unroll 8
        for (unsigned i = 0, half = 1 << round; i < 8; i++)
            if (!(i & half)) {
                const uint64_t swapped =
                    (words[i] >> 8 * half ^ words[i + half]) & lower_halves[round];
                words[i] ^= swapped << 8 * half;
                words[i + half] ^= swapped;
            }
}
