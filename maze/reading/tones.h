/* A picture held whole, as the luminance and the hue of each pixel. Walls are the darker. */
#pragma once

#include "maze/maze.h"

/* Chroma is the gap between a pixel's strongest channel and its weakest. */
enum { TINT_CHROMA = 24, COLOUR_CHROMA = 80 };

/* A coloured pixel's hue is a twelfth of the circle, from red through green. */
enum { HUE_NEUTRAL, HUE_TINTED, HUE_ERASED, HUE_RED, HUE_GREEN = HUE_RED + 4, HUE_COUNT = 12 };

/* Our own path runs from one pure blue pixel to one pure red one, through mixtures of the two. */
typedef enum { RAMP_START, RAMP_GOAL, RAMP_BETWEEN, RAMP_OFF } RampPlace;

static inline RampPlace ramp_place(const uint8_t rgb[3]) {
    return rgb[1] != 0 || rgb[0] + rgb[2] != 255 ? RAMP_OFF
           : rgb[0] == 0                         ? RAMP_START
           : rgb[2] == 0                         ? RAMP_GOAL
                                                 : RAMP_BETWEEN;
}

typedef struct {
    uint32_t width, height;
    uint8_t *luminance; /* owned */
    uint8_t *hues;      /* owned. An erased pixel is a mark or a drawn line, and so is floor */
    Points on_ramp[RAMP_OFF]; /* owned; of each end, two at most */
} Tones;

typedef struct {
    uint8_t darkest, lightest;
} ToneRange;

bool tones_create(Tones *tones, uint32_t width, uint32_t height);
void tones_free(Tones *tones);

/* Of the pixels that are not erased. */
ToneRange tones_range(const Tones *tones);

uint8_t hue_of(const uint8_t rgb[3]);

/* Pixels of less luminance than this are wall. */
static inline unsigned midpoint(ToneRange range) {
    return range.darkest >= range.lightest ? 128 : (range.darkest + range.lightest + 1U) / 2;
}

/* The least difference from the paper that counts as a visible line. */
static inline uint8_t faintest_step(ToneRange range, bool is_noisy) {
    return range.darkest >= range.lightest
               ? 0
               : (range.lightest - range.darkest) * (is_noisy ? 18 : 10) / 100;
}
