#include "gen/spec.h"

#include <inttypes.h>
#include <string.h>

#include "core/error.h"
#include "maze/costs.h"

enum { MOST_SEEDS = 10000 };

/* "N" or "WxH". */
static bool parse_sides(Span value, const char *what, uint64_t least, uint64_t most,
                        uint64_t sides[2]) {
    const char *cross = value.at;
    while (cross < value.end && *cross != 'x' && *cross != 'X')
        cross++;
    Span first = {value.at, cross},
         second = cross < value.end ? (Span){cross + 1, value.end} : first;
    return parse_whole(first, what, least, most, &sides[0]) &&
           parse_whole(second, what, least, most, &sides[1]);
}

static bool set_size(MazeSpec *spec, Span value) {
    uint64_t sides[2];
    if (!parse_sides(value, "size", 3, GRID_LONGEST_SIDE, sides))
        return false;
    spec->width = sides[0];
    spec->height = sides[1];
    return true;
}

static bool set_cells(MazeSpec *spec, Span value) {
    uint64_t sides[2];
    if (!parse_sides(value, "cells", 1, (GRID_LONGEST_SIDE - 1) / 2, sides))
        return false;
    spec->width = 2 * sides[0] + 1;
    spec->height = 2 * sides[1] + 1;
    return true;
}

static bool set_braid(MazeSpec *spec, Span value) {
    return parse_real(value, "braid", 0, 1, &spec->braid);
}

bool parse_seeds(Span value, uint64_t *first, uint64_t *last) {
    const char *dots = memmem(value.at, span_length(value), "..", 2);
    if (!parse_whole((Span){value.at, dots ? dots : value.end}, "seed", 0, UINT64_MAX, first))
        return false;
    *last = *first;
    uint64_t furthest = *first + lesser_of(MOST_SEEDS - 1, UINT64_MAX - *first);
    return !dots ||
           parse_whole((Span){dots + 2, value.end}, "the last seed", *first, furthest, last);
}

static bool set_seed(MazeSpec *spec, Span value) {
    return parse_seeds(value, &spec->seed, &spec->last_seed);
}

static bool set_weights(MazeSpec *spec, Span value) {
    uint64_t most;
    if (!parse_whole(value, "weights", 1, MOST_WEIGHT, &most))
        return false;
    spec->weights = most;
    return true;
}

const SpecKey spec_keys[] = {
    {"size", "N|WxH", "size in pixels, 3 or more (default 1001)", set_size},
    {"cells", "N|WxH", "size in cells; N cells take 2N + 1 pixels", set_cells},
    {"braid", "0..1", "share of dead ends removed (default 0: a perfect maze)", set_braid},
    {"seed", "N", "the same seed gives the same maze (default 1)", set_seed},
    {"weights", "W", "steps cost from 1 to W; a picture cannot hold this", set_weights},
    {},
};

MazeSpec spec_default() {
    return (MazeSpec){.generator = generators[0],
                      .width = 1001,
                      .height = 1001,
                      .seed = 1,
                      .last_seed = 1,
                      .weights = 1};
}

bool spec_set_generator(MazeSpec *spec, Span name) {
    spec->generator = parse_entry(name, "generator", generators);
    return spec->generator;
}

bool is_spec(const char *text) {
    Span rest = span_of(text);
    return find_entry(span_take_until(&rest, ':'), generators);
}

static bool set_key(MazeSpec *spec, Span setting, unsigned *seen) {
    const char *names[COUNT_OF(spec_keys)];
    for (size_t i = 0; i < COUNT_OF(spec_keys); i++)
        names[i] = spec_keys[i].name;
    int index;
    if (!parse_choice(span_take_until(&setting, '='), "key", names, &index))
        return false;
    unsigned meaning = 1U << (spec_keys[index].set == set_cells ? 0 : index); /* cells is a size */
    if (*seen & meaning)
        return FAIL("%s is given twice", meaning == 1 ? "the size" : names[index]);
    *seen |= meaning;
    return spec_keys[index].set(spec, setting);
}

bool spec_parse(const char *text, MazeSpec *spec) {
    *spec = spec_default();
    Span rest = span_of(text);
    bool valid = spec_set_generator(spec, span_take_until(&rest, ':'));
    for (unsigned seen = 0; valid && span_length(span_trimmed(rest)) > 0;)
        valid = set_key(spec, span_take_until(&rest, ','), &seen);
    return valid || FAIL_IN("%s", text);
}

char *spec_name(const MazeSpec *spec, bool with_seed) {
    char height[16] = "", braid[40] = "", seed[32] = "", weights[24] = "";
    if (spec->height != spec->width)
        snprintf(height, sizeof height, "x%u", spec->height);
    if (spec->braid > 0)
        snprintf(braid, sizeof braid, ",braid=%.15g", spec->braid);
    if (with_seed)
        snprintf(seed, sizeof seed, ",seed=%" PRIu64, spec->seed);
    if (spec->weights > 1)
        snprintf(weights, sizeof weights, ",weights=%u", spec->weights);
    return format_text("%s:size=%u%s%s%s%s", spec->generator->name, spec->width, height, braid,
                       seed, weights);
}
