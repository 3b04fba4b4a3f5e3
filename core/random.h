/* Seeded randomness that is the same on every machine.
 *
 * Maze specs depend on every constant here: changing one changes the mazes that users cite.
 */
#pragma once

#include "core/base.h"

#define RANDOM_GOLDEN_GAMMA UINT64_C(0x9e3779b97f4a7c15)

/* The finaliser of SplitMix64 (Steele, Lea and Flood, OOPSLA 2014). */
static inline uint64_t random_mix(uint64_t bits) {
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

/* Any value of a seed's stream, in any order. A result serves as a seed in its turn. */
static inline uint64_t random_at(uint64_t seed, uint64_t index) {
    return random_mix(seed + (index + 1) * RANDOM_GOLDEN_GAMMA);
}

static inline uint64_t random_next(uint64_t *state) {
    return random_mix(*state += RANDOM_GOLDEN_GAMMA);
}

/* Maps random bits to [0, bound) without a division. */
static inline uint64_t random_scale(uint64_t bits, uint64_t bound) {
    return (uint64_t)((__uint128_t)bits * bound >> 64);
}

static inline uint64_t random_below(uint64_t *state, uint64_t bound) {
    return random_scale(random_next(state), bound);
}

/* Keeps apart the streams that one user's seed feeds. */
typedef enum {
    STREAM_CARVING,
    STREAM_BRAIDING,
    STREAM_WEIGHTS,
    STREAM_QUERIES,
    STREAM_SEARCH,
    STREAM_WORKLOAD
} RandomStream;

static inline uint64_t random_stream(uint64_t seed, RandomStream stream) {
    return random_at(random_mix(seed), stream);
}
