/* The edge weights whose minimum spanning tree is Kruskal's maze. */
#pragma once

#include "core/random.h"

/* Edge 2x leads right from cell x of the row, and edge 2x + 1 leads down. Equal weights are
 * ordered by row, then by edge. The arithmetic is 32-bit so that a row is hashed in vectors. */
static inline uint32_t kruskal_weight(uint64_t row_seed, uint32_t edge) {
    uint32_t bits = (edge + (uint32_t)row_seed) * 0x9e3779b1U;
    bits = (bits ^ bits >> 16 ^ (uint32_t)(row_seed >> 32)) * 0x85ebca6bU;
    bits = (bits ^ bits >> 13) * 0xc2b2ae35U;
    return bits ^ bits >> 16;
}
