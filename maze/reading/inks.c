#include "maze/reading/inks.h"

#include <string.h>

#include "core/usage.h"

enum { ANY_HUE = 0 };

static size_t index_of(const Tones *tones, Point at) {
    return (size_t)at.y * tones->width + at.x;
}

static bool hues_are_alike(unsigned a, unsigned b) {
    return a >= HUE_RED && b >= HUE_RED && (a - b + HUE_COUNT + 1) % HUE_COUNT <= 2;
}

/* The coloured pixels, but for those like one hue. */
static void mask_colours(const Tones *tones, unsigned ignored, Grid *mask) {
    uint8_t is_wanted[256] = {};
    for (unsigned hue = HUE_RED; hue < HUE_RED + HUE_COUNT; hue++)
        is_wanted[hue] = !hues_are_alike(hue, ignored);
    for (uint32_t y = 0; y < tones->height; y++)
        for (uint32_t first = 0; first < tones->width; first += 64) {
            uint8_t flags[64] = {};
            const uint8_t *hues = tones->hues + index_of(tones, (Point){first, y});
            for (size_t x = 0, count = lesser_of(64, tones->width - first); x < count; x++)
                flags[x] = is_wanted[hues[x]];
            grid_row(mask, y)[first / 64] = bitmap_word_of(flags);
        }
}

typedef struct {
    Point last;
    uint64_t length;
    uint64_t typical_width, greatest_width; /* of the front */
} Sweep;

/* Floods a region from one pixel, and leaves the mask as it was. */
static Sweep sweep_from(Grid *mask, Point first) {
    Points reached = {};
    Sweep sweep = {};
    LIST_APPEND(reached, first);
    bitmap_clear(mask->words, grid_index(mask, first));
    for (size_t done = 0, end; done < (end = reached.count); sweep.length++) {
        sweep.greatest_width = greater_of(sweep.greatest_width, end - done);
        for (; done < end; done++)
            for (unsigned heading = 0; heading < 8; heading++) {
                const Point next = point_step(reached.at[done], heading);
                if (!grid_is_open(mask, next))
                    continue;
                bitmap_clear(mask->words, grid_index(mask, next));
                LIST_APPEND(reached, next);
            }
    }
    for (size_t i = 0; i < reached.count; i++)
        bitmap_set(mask->words, grid_index(mask, reached.at[i]));
    sweep.last = reached.at[reached.count - 1];
    sweep.typical_width = (reached.count + sweep.length / 2) / greater_of(sweep.length, 1);
    free(reached.at);
    return sweep;
}

/* The pixel of a region that is nearest to the middle of its bounds. */
static Point middle_of(const Regions *found, size_t region) {
    const Box box = found->regions.at[region].box;
    const Point middle = {(box.left + box.right - 1) / 2, (box.top + box.bottom - 1) / 2};
    Point best = middle;
    uint64_t least = UINT64_MAX;
    for (const Run *run = found->runs.at; run < found->runs.at + found->runs.count; run++) {
        const Point at = {lesser_of(greater_of(middle.x, run->begin), run->end - 1), run->y};
        if (run->region == region && point_distance_squared(at, middle) < least) {
            least = point_distance_squared(at, middle);
            best = at;
        }
    }
    return best;
}

/* A flood along a line keeps to one front, where among coloured walls it would branch. */
static bool trace_line(Grid *mask, const Regions *found, size_t region, DrawnLine *line) {
    const Point tip = sweep_from(mask, middle_of(found, region)).last;
    const Sweep sweep = sweep_from(mask, tip);
    *line = (DrawnLine){.tips = {tip, sweep.last}, .thickness = sweep.typical_width};
    return sweep.greatest_width <= 4 * sweep.typical_width + 2 &&
           sweep.length >= 2 * sweep.typical_width;
}

static bool is_small(const Tones *tones, const Region *region) {
    const Box box = region->box;
    const uint64_t side = greater_of(box.right - box.left, box.bottom - box.top);
    return 3 * side <= greater_of(tones->width, tones->height) && side * side <= 12 * region->area;
}

/* With its tinted fringe. */
static void erase(Tones *tones, const Regions *found, size_t region, unsigned dark, Grid *ink) {
    for (const Run *run = found->runs.at; run < found->runs.at + found->runs.count; run++)
        for (Point at = {run->begin, run->y}; run->region == region && at.x < run->end; at.x++) {
            if (ink && tones->luminance[index_of(tones, at)] < dark)
                bitmap_set(ink->words, grid_index(ink, at));
            tones->hues[index_of(tones, at)] = HUE_ERASED;
            for (unsigned heading = 0; heading < 8; heading++) {
                const Point next = point_step(at, heading);
                if (next.x < tones->width && next.y < tones->height &&
                    tones->hues[index_of(tones, next)] == HUE_TINTED &&
                    tones->luminance[index_of(tones, next)] + TINT_CHROMA >=
                        tones->luminance[index_of(tones, at)])
                    tones->hues[index_of(tones, next)] = HUE_ERASED;
            }
        }
}

/* The start is the green one, or else the upper. */
static void take_marks(Tones *tones, const Regions *found, size_t a, size_t b, Drawing *drawing) {
    const Point upper = middle_of(found, lesser_of(a, b)),
                lower = middle_of(found, greater_of(a, b));
    const bool starts_low = hues_are_alike(tones->hues[index_of(tones, lower)], HUE_GREEN) &&
                            !hues_are_alike(tones->hues[index_of(tones, upper)], HUE_GREEN);
    drawing->marks[starts_low] = upper;
    drawing->marks[!starts_low] = lower;
    drawing->has_mark[0] = drawing->has_mark[1] = true;
    erase(tones, found, a, 0, nullptr);
    erase(tones, found, b, 0, nullptr);
}

typedef struct {
    size_t region;
    uint64_t area; /* 0 where there are no more */
} Ranked;

enum { RANKED = 4 };

static void rank_by_area(const Regions *found, Ranked ranked[RANKED]) {
    for (size_t i = 0; i < found->regions.count; i++) {
        Ranked next = {i, found->regions.at[i].area};
        for (Ranked *place = ranked; place < ranked + RANKED; place++)
            if (next.area > place->area) {
                const Ranked displaced = *place;
                *place = next;
                next = displaced;
            }
    }
}

/* What is known of the picture's colours in one attempt to read them. */
typedef struct {
    Tones *tones;
    Grid mask;
    Regions found;
    bool has_other_walls; /* or else what is coloured may be all the walls that there are */
} Colours;

/* Whether the first two are small, and anything after them is a speck. */
static bool are_marks(const Colours *colours, const Ranked *ranked) {
    const Tones *tones = colours->tones;
    const Regions *found = &colours->found;
    if (8 * ranked[2].area >= ranked[1].area)
        return false;
    uint8_t hues[2];
    for (int i = 0; i < 2; i++) {
        if (!is_small(tones, &found->regions.at[ranked[i].region]))
            return false;
        hues[i] = tones->hues[index_of(tones, middle_of(found, ranked[i].region))];
    }
    return colours->has_other_walls || !hues_are_alike(hues[0], hues[1]);
}

static bool read_regions(Colours *colours, Drawing *drawing) {
    Tones *tones = colours->tones;
    Grid *mask = &colours->mask;
    const Regions *found = &colours->found;
    Ranked ranked[RANKED] = {};
    rank_by_area(found, ranked);
    if (are_marks(colours, ranked)) {
        take_marks(tones, found, ranked[0].region, ranked[1].region, drawing);
        return true;
    }
    const bool has_marks = are_marks(colours, ranked + 1);
    DrawnLine line;
    if (ranked[0].area == 0 || !colours->has_other_walls || drawing->has_own_path ||
        (!has_marks && 20 * ranked[1].area > ranked[0].area) ||
        !trace_line(mask, found, ranked[0].region, &line))
        return false;
    const unsigned dark = midpoint(tones_range(tones));
    if (has_marks)
        take_marks(tones, found, ranked[1].region, ranked[2].region, drawing);
    drawing->line = line;
    drawing->line.ink = *mask;
    *mask = (Grid){};
    memset(drawing->line.ink.words, 0, grid_index_count(&drawing->line.ink) / 8);
    erase(tones, found, ranked[0].region, dark, &drawing->line.ink);
    return true;
}

typedef struct {
    uint64_t coloured, dark_and_plain, like_commonest;
    unsigned commonest;
} HueCensus;

static HueCensus count_hues(const Tones *tones) {
    const size_t area = (size_t)tones->width * tones->height;
    uint64_t counts[HUE_RED + HUE_COUNT] = {};
    HueCensus census = {.commonest = HUE_RED};
    for (size_t i = 0; i < area; i++)
        if (tones->hues[i] >= HUE_RED)
            counts[tones->hues[i]]++;
    for (unsigned hue = HUE_RED; hue < HUE_RED + HUE_COUNT; hue++) {
        census.commonest = counts[hue] > counts[census.commonest] ? hue : census.commonest;
        census.coloured += counts[hue];
    }
    for (unsigned hue = HUE_RED; hue < HUE_RED + HUE_COUNT; hue++)
        census.like_commonest += hues_are_alike(hue, census.commonest) ? counts[hue] : 0;
    const ToneRange range = census.coloured ? tones_range(tones) : (ToneRange){};
    const uint8_t dark = range.lightest - faintest_step(range, true);
    for (size_t i = 0; dark && i < area; i++)
        census.dark_and_plain += (tones->hues[i] == HUE_NEUTRAL) & (tones->luminance[i] < dark);
    return census;
}

static bool read_colours(Tones *tones, Drawing *drawing) {
    const HueCensus census = count_hues(tones);
    Colours colours = {.tones = tones};
    if (census.coloured == 0 || !grid_create(&colours.mask, tones->width, tones->height))
        return census.coloured == 0;
    /* One hue that outweighs the others may be that of the walls or the floor. It is taken so at
     * once if it outweighs the black too, and otherwise if all the colours make no sense. */
    const bool dominates = 3 * census.like_commonest > 2 * census.coloured,
               is_ground = dominates && (census.like_commonest > 4 * census.dark_and_plain ||
                                         5 * census.coloured > 2 * grid_area(&colours.mask));
    const unsigned ignored[] = {is_ground ? census.commonest : ANY_HUE,
                                is_ground ? ANY_HUE : census.commonest};
    bool has_room = true, is_read = false;
    for (int attempt = 0; has_room && !is_read && attempt < 1 + dominates; attempt++) {
        mask_colours(tones, ignored[attempt], &colours.mask);
        colours.has_other_walls =
            ignored[attempt] != ANY_HUE || 20 * census.dark_and_plain >= census.coloured;
        has_room = usage_require(40.0 * (double)grid_count_open(&colours.mask),
                                 "reading the picture's colours");
        colours.found = has_room ? regions_find(&colours.mask, true, true) : (Regions){};
        is_read = has_room && read_regions(&colours, drawing);
        regions_free(&colours.found);
    }
    grid_free(&colours.mask);
    return has_room;
}

bool inks_find(Tones *tones, Drawing *drawing) {
    const Points *ramp = tones->on_ramp;
    drawing->has_own_path =
        ramp[RAMP_START].count == 1 && ramp[RAMP_GOAL].count == 1 && ramp[RAMP_BETWEEN].count > 0;
    for (RampPlace place = RAMP_START; drawing->has_own_path && place < RAMP_OFF; place++)
        for (size_t i = 0; i < ramp[place].count; i++)
            tones->hues[index_of(tones, ramp[place].at[i])] = HUE_ERASED;
    if (!read_colours(tones, drawing))
        return false;
    for (int end = 0; drawing->has_own_path && end < 2; end++) {
        drawing->has_mark[end] = true;
        drawing->marks[end] = ramp[end].at[0];
    }
    return true;
}
