#include "maze/formats/colours.h"

#include <math.h>

#include "core/usage.h"

ALWAYS_INLINE unsigned over_white(unsigned value, const uint8_t *samples, unsigned channels) {
    return channels % 2 ? value : 255 - ((255 - value) * samples[channels - 1] + 127) / 255;
}

ALWAYS_INLINE uint8_t luminance_of(const uint8_t *samples, unsigned channels) {
    unsigned grey =
        channels < 3
            ? samples[0]
            : (19595U * samples[0] + 38470U * samples[1] + 7471U * samples[2] + 32768) >> 16;
    return (uint8_t)over_white(grey, samples, channels);
}

uint8_t pixel_luminance(const uint8_t *samples, unsigned channels) {
    return luminance_of(samples, channels);
}

unsigned wall_threshold(ReadOptions options, unsigned darkest, unsigned lightest) {
    if (options.wall_below > 0)
        return (unsigned)ceil(options.wall_below);
    return darkest == lightest ? 128 : (darkest + lightest + 1) / 2;
}

typedef struct {
    PixelSink sink;
    Grid *grid;
    uint8_t *row; /* luminances, padded to whole words */
    uint8_t darkest, lightest;
    unsigned threshold;
} Thresholder;

static bool start_grid(PixelSink *sink, uint32_t width, uint32_t height) {
    Thresholder *self = (Thresholder *)sink;
    if (self->row)
        return true;
    self->row = ALLOCATE_ZEROED(uint8_t, (size_t)width + 64);
    return grid_create(self->grid, width, height);
}

/* A loop for each number of channels, so that each is vectorised. */
static void find_luminances(uint8_t *restrict row, PixelRun run) {
#pragma GCC unroll 4
    for (unsigned channels = 1; channels <= 4; channels++)
        if (channels == run.channels)
            for (size_t i = 0; i < run.count; i++)
                row[i] = luminance_of(run.samples + i * channels, channels);
}

static bool widen_range(PixelSink *sink, PixelRun run) {
    Thresholder *self = (Thresholder *)sink;
    find_luminances(self->row, run);
    uint8_t darkest = self->darkest, lightest = self->lightest;
    for (const uint8_t *pixel = self->row, *end = pixel + run.count; pixel < end; pixel++) {
        darkest = *pixel < darkest ? *pixel : darkest;
        lightest = *pixel > lightest ? *pixel : lightest;
    }
    self->darkest = darkest;
    self->lightest = lightest;
    return darkest > 0 || lightest < 255;
}

static bool open_light_pixels(PixelSink *sink, PixelRun run) {
    const Thresholder *self = (Thresholder *)sink;
    uint8_t *flags = self->row;
    uint64_t *bits = grid_row(self->grid, run.y);
    find_luminances(flags, run);
    for (size_t i = 0, threshold = self->threshold; i < run.count; i++)
        flags[i] = flags[i] >= (uint8_t)threshold;
    if (run.x_step == 1)
        for (size_t x = 0; x < run.count; x += 64)
            bits[x / 64] = bitmap_word_of(flags + x) & bitmap_word_below(run.count - x);
    else
        for (size_t i = 0; i < run.count; i++)
            if (flags[i])
                bitmap_set(bits, run.x + i * run.x_step);
    return true;
}

static bool begin_second_pass(PixelSink *sink) {
    Thresholder *self = (Thresholder *)sink;
    const bool was_first = sink->take == widen_range;
    self->threshold = wall_threshold((ReadOptions){0}, self->darkest, self->lightest);
    sink->take = open_light_pixels;
    return was_first;
}

/* Takes two passes rather than hold the picture. The first usually ends within a few rows. */
bool colours_to_grid(Decoder decode, Bytes bytes, ReadOptions options, Grid *grid) {
    Thresholder self = {.sink = {start_grid,
                                 options.wall_below > 0 ? open_light_pixels : widen_range,
                                 begin_second_pass, false},
                        .grid = grid,
                        .darkest = 255,
                        .threshold = wall_threshold(options, 0, 0)};
    bool done = decode(bytes, &self.sink);
    free(self.row);
    return done;
}

typedef struct {
    PixelSink sink;
    size_t width;
    uint8_t *rgb;
} Painter;

static bool start_rgb(PixelSink *sink, uint32_t width, uint32_t height) {
    Painter *self = (Painter *)sink;
    if (!usage_require(3.0 * width * height, "the picture"))
        return false;
    self->width = width;
    self->rgb = ALLOCATE(uint8_t, 3 * self->width * height);
    return true;
}

static bool paint(PixelSink *sink, PixelRun run) {
    const Painter *self = (Painter *)sink;
    uint8_t *out = self->rgb + 3 * (run.y * self->width + run.x);
    if (run.channels == 3 && run.x_step == 1) {
        memcpy(out, run.samples, 3 * (size_t)run.count);
        return true;
    }
    for (size_t i = 0; i < run.count; i++, out += 3 * (size_t)run.x_step) {
        const uint8_t *samples = run.samples + i * run.channels;
        for (unsigned channel = 0; channel < 3; channel++)
            out[channel] =
                over_white(samples[run.channels < 3 ? 0 : channel], samples, run.channels);
    }
    return true;
}

static bool once_is_enough(PixelSink *sink) {
    (void)sink;
    return false;
}

bool colours_to_rgb(Decoder decode, Bytes bytes, uint8_t **rgb) {
    Painter self = {.sink = {start_rgb, paint, once_is_enough, true}};
    bool done = decode(bytes, &self.sink);
    *rgb = self.rgb;
    return done;
}
