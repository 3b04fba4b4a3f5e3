/* What a step between two pixels costs. Valid C23 and C++23. */
#pragma once

#include "core/random.h"
#include "maze/grid.h"

/* With eight moves. The ratio is the square root of 2 to twelve digits. */
enum { OCTILE_STRAIGHT_COST = 470832, OCTILE_DIAGONAL_COST = 665857 };
enum { MOST_WEIGHT = 1000000 };

typedef struct {
    uint32_t most; /* 1 for an unweighted maze */
    uint64_t seed;
} StepWeights;

/* From 1 to `most`, the same both ways. Hashed from the step's place, so it needs no storage. */
static inline uint64_t step_weight(StepWeights weights, Point from, unsigned heading) {
    uint64_t x = from.x - (heading == HEADING_LEFT), y = from.y - (heading == HEADING_UP);
    uint64_t place = y << 32 | x << 1 | (heading >= HEADING_LEFT);
    return 1 + random_scale(random_at(weights.seed, place), weights.most);
}
