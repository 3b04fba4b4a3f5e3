/* A picture held whole, as the luminance and the hue of each pixel. Walls are the darker. */
#pragma once

#include "maze/grid.h"

/* Chroma is the gap between a pixel's strongest channel and its weakest. */
enum { TINT_CHROMA = 24, COLOUR_CHROMA = 80 };

/* A coloured pixel's hue is a twelfth of the circle, from red through green. */
enum {
    HUE_NEUTRAL,
    HUE_TINTED,
    HUE_ERASED,
    HUE_RED,
    HUE_GREEN = HUE_RED + 4,
    HUE_BLUE = HUE_RED + 8,
    HUE_COUNT = 12
};

typedef struct {
    uint32_t width, height;
    uint8_t *luminance,
        *hues; /* owned. An erased pixel is a mark or a drawn line, and so is floor */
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
