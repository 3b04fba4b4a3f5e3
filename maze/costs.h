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

static inline uint64_t pixel_place(Point at) {
    return (uint64_t)at.y << 32 | (uint64_t)at.x << 1;
}

/* That of the step's upper or left pixel, with the lowest bit set for a step sideways. */
static inline uint64_t step_place(Point from, unsigned heading) {
    const Point corner = {from.x - (heading == HEADING_LEFT), from.y - (heading == HEADING_UP)};
    return pixel_place(corner) | (heading >= HEADING_LEFT);
}

static inline uint64_t weight_at(StepWeights weights, uint64_t place) {
    return 1 + random_scale(random_at(weights.seed, place), weights.most);
}

/* From 1 to `most`, the same both ways. Hashed from the step's place, so it needs no storage. */
static inline uint64_t step_weight(StepWeights weights, Point from, unsigned heading) {
    return weight_at(weights, step_place(from, heading));
}
