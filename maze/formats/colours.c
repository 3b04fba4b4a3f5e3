#include "maze/formats/colours.h"

#include <math.h>

#include "core/usage.h"
#include "maze/reading/greys.h"
#include "maze/reading/inks.h"

bool pixels_hand_over(PixelRows rows, PixelSink *sink) {
    uint8_t *spare = ALLOCATE(uint8_t, ROW_SLACK_BYTES + (size_t)rows.width * rows.channels);
    bool has_started;
    do {
        has_started = sink->start(sink, rows.width, rows.height);
        for (PixelRun run = {0, 0, 1, rows.width, rows.channels, nullptr};
             has_started && run.y < rows.height; run.y++) {
            run.samples = rows.row(rows.context, run, spare);
            if (!sink->take(sink, run))
                break;
        }
    } while (has_started && sink->wants_again(sink));
    free(spare);
    return has_started;
}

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

unsigned wall_threshold(const ReadOptions *options, unsigned darkest, unsigned lightest) {
    return options->wall_below > 0 ? (unsigned)ceil(options->wall_below)
                                   : midpoint((ToneRange){darkest, lightest});
}

typedef enum { PASS_RANGE, PASS_THRESHOLD, PASS_TONES } Pass;

/* Most large pictures have two tones and no colour, and are never held whole. The first pass
 * usually ends within a few rows, and the second as soon as the picture proves to be of another
 * kind. */
typedef struct {
    PixelSink sink;
    const ReadOptions *options;
    Pass pass;
    Grid *grid;
    uint8_t *row; /* luminances, padded to whole words */
    ToneRange range;
    bool is_plain;
    Tones tones;
} Thresholder;

static bool start_grid(PixelSink *sink, uint32_t width, uint32_t height) {
    Thresholder *self = (Thresholder *)sink;
    if (self->pass == PASS_TONES)
        return tones_create(&self->tones, width, height);
    if (self->row)
        return true;
    if (!grid_create(self->grid, width, height))
        return false;
    self->row = ALLOCATE_ZEROED(uint8_t, (size_t)width + 64);
    return true;
}

/* A loop for each number of channels, so that each is vectorised. */
static void find_luminances(uint8_t *restrict row, PixelRun run) {
#pragma GCC unroll 4
    for (unsigned channels = 1; channels <= 4; channels++)
        if (channels == run.channels)
            for (size_t i = 0; i < run.count; i++)
                row[i] = luminance_of(run.samples + i * channels, channels);
}

ALWAYS_INLINE uint8_t chroma_of(const uint8_t *samples, unsigned channels) {
    const uint8_t red = samples[0], green = samples[1], blue = samples[2];
    const uint8_t high = red > green ? red : green, low = red < green ? red : green;
    const uint8_t chroma = (high > blue ? high : blue) - (low < blue ? low : blue);
    return channels == 3 ? chroma : chroma * samples[3] / 255;
}

static bool has_colour(PixelRun run) {
    uint8_t most = 0;
#pragma GCC unroll 2
    for (unsigned channels = 3; channels <= 4; channels++)
        if (channels == run.channels)
            for (size_t i = 0; i < run.count; i++) {
                const uint8_t chroma = chroma_of(run.samples + i * channels, channels);
                most = chroma > most ? chroma : most;
            }
    return most >= COLOUR_CHROMA;
}

static bool widen_range(Thresholder *self, PixelRun run) {
    uint8_t darkest = self->range.darkest, lightest = self->range.lightest;
    for (const uint8_t *pixel = self->row, *end = pixel + run.count; pixel < end; pixel++) {
        darkest = *pixel < darkest ? *pixel : darkest;
        lightest = *pixel > lightest ? *pixel : lightest;
    }
    self->range = (ToneRange){darkest, lightest};
    return darkest > 0 || lightest < 255;
}

/* Whether any pixel is too far from both ends of the range to be mere noise. */
static bool has_middle_tone(const Thresholder *self, PixelRun run) {
    const uint8_t slack = faintest_step(self->range, false), low = self->range.darkest + slack,
                  high = self->range.lightest - slack;
    uint8_t found = 0;
    for (const uint8_t *pixel = self->row, *end = pixel + run.count; pixel < end; pixel++)
        found |= (*pixel > low) & (*pixel < high);
    return found;
}

static bool open_light_pixels(Thresholder *self, PixelRun run) {
    if (self->options->wall_below == 0 && (has_middle_tone(self, run) || has_colour(run)))
        return self->is_plain = false;
    uint8_t *flags = self->row;
    uint64_t *bits = grid_row(self->grid, run.y);
    const uint8_t threshold =
        wall_threshold(self->options, self->range.darkest, self->range.lightest);
    for (size_t i = 0; i < run.count; i++)
        flags[i] = flags[i] >= threshold;
    if (run.x_step == 1)
        for (size_t x = 0; x < run.count; x += 64)
            bits[x / 64] = bitmap_word_of(flags + x) & bitmap_word_below(run.count - x);
    else
        for (size_t i = 0; i < run.count; i++)
            if (flags[i])
                bitmap_set(bits, run.x + i * run.x_step);
    return true;
}

static bool keep_tones(Thresholder *self, PixelRun run) {
    const size_t first = (size_t)run.y * self->tones.width + run.x, step = run.x_step;
    uint8_t *luminance = self->tones.luminance + first, *hues = self->tones.hues + first;
    const uint8_t flip = self->options->invert ? 255 : 0, *row = self->row;
    for (size_t i = 0; i < run.count; i++)
        luminance[i * step] = row[i] ^ flip;
    for (size_t i = 0; run.channels >= 3 && i < run.count; i++) {
        const uint8_t *samples = run.samples + i * run.channels,
                      chroma = chroma_of(samples, run.channels);
        if (chroma < TINT_CHROMA)
            continue;
        hues[i * step] = chroma >= COLOUR_CHROMA ? hue_of(samples) : HUE_TINTED;
        const RampPlace place = ramp_place(samples);
        if (place == RAMP_BETWEEN || (place != RAMP_OFF && self->tones.on_ramp[place].count < 2))
            LIST_APPEND(self->tones.on_ramp[place], (Point){run.x + i * step, run.y});
    }
    return true;
}

static bool take_pixels(PixelSink *sink, PixelRun run) {
    Thresholder *self = (Thresholder *)sink;
    find_luminances(self->row, run);
    return (self->pass == PASS_RANGE       ? widen_range
            : self->pass == PASS_THRESHOLD ? open_light_pixels
                                           : keep_tones)(self, run);
}

static bool begin_next_pass(PixelSink *sink) {
    Thresholder *self = (Thresholder *)sink;
    const bool is_over =
        self->pass == PASS_TONES || (self->pass == PASS_THRESHOLD && self->is_plain);
    self->pass += !is_over;
    return !is_over;
}

/* Light walls are read from the negative, and then turned back, since the caller will invert them.
 */
static bool read_tones(Tones *tones, const ReadOptions *options, bool is_noisy, Drawing *drawing) {
    if (!inks_find(tones, drawing))
        return false;
    const ToneRange range = tones_range(tones);
    const uint64_t greys = greys_find_walls(tones, range, is_noisy, &drawing->maze.grid);
    if (options->invert)
        grid_invert(&drawing->maze.grid);
    drawing_describe_walls(drawing, "%s than %u%s", options->invert ? "lighter" : "darker",
                           options->invert ? 255 - midpoint(range) : midpoint(range),
                           greys ? ", and grey lines and areas" : "");
    return true;
}

bool colours_to_drawing(Decoder decode, Bytes bytes, const ReadOptions *options, bool is_noisy,
                        Drawing *drawing) {
    Thresholder self = {{start_grid, take_pixels, begin_next_pass},
                        options,
                        options->wall_below > 0 ? PASS_THRESHOLD : PASS_RANGE,
                        &drawing->maze.grid,
                        .range = {255, 0},
                        .is_plain = true};
    bool done = decode(bytes, &self.sink);
    const unsigned threshold = wall_threshold(options, self.range.darkest, self.range.lightest);
    drawing_describe_walls(drawing, "%s than %u", options->invert ? "lighter" : "darker",
                           threshold - options->invert);
    done = done && (self.is_plain || read_tones(&self.tones, options, is_noisy, drawing));
    tones_free(&self.tones);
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
    Painter self = {.sink = {start_rgb, paint, once_is_enough}};
    bool done = decode(bytes, &self.sink);
    *rgb = self.rgb;
    return done;
}
