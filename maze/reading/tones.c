#include "maze/reading/tones.h"

#include "core/memory.h"
#include "core/usage.h"

bool tones_create(Tones *tones, uint32_t width, uint32_t height) {
    const size_t area = (size_t)width * height;
    if (!usage_require(3.0 * (double)area, "reading the picture's greys and colours"))
        return false;
    *tones =
        (Tones){width, height, ALLOCATE(uint8_t, area), .hues = ALLOCATE_ZEROED(uint8_t, area)};
    return true;
}

void tones_free(Tones *tones) {
    free(tones->luminance);
    free(tones->hues);
    for (size_t i = 0; i < COUNT_OF(tones->on_ramp); i++)
        free(tones->on_ramp[i].at);
    *tones = (Tones){};
}

ToneRange tones_range(const Tones *tones) {
    uint8_t darkest = 255, lightest = 0;
    const uint8_t *luminance = tones->luminance, *hues = tones->hues;
    for (size_t i = 0, area = (size_t)tones->width * tones->height; i < area; i++) {
        const uint8_t erased = hues[i] == HUE_ERASED ? 255 : 0, low = luminance[i] | erased,
                      high = luminance[i] & ~erased;
        darkest = low < darkest ? low : darkest;
        lightest = high > lightest ? high : lightest;
    }
    return (ToneRange){darkest, lightest};
}

uint8_t hue_of(const uint8_t rgb[3]) {
    const int top = rgb[0] >= rgb[1] && rgb[0] >= rgb[2] ? 0 : rgb[1] >= rgb[2] ? 1 : 2;
    const int after = rgb[(top + 1) % 3], before = rgb[(top + 2) % 3],
              chroma = (int)greater_of(rgb[top] - lesser_of(after, before), 1);
    /* Two twelfths each way from the strongest channel, rounded to the nearest. */
    const int twelfths = (4 * (after - before) + 5 * chroma) / (2 * chroma) - 2;
    return HUE_RED + (4 * top + twelfths + HUE_COUNT) % HUE_COUNT;
}
