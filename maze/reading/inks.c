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
    uint8_t is_wanted[256] = {0};
    for (unsigned hue = HUE_RED; hue < HUE_RED + HUE_COUNT; hue++)
        is_wanted[hue] = !hues_are_alike(hue, ignored);
    for (uint32_t y = 0; y < tones->height; y++)
        for (uint32_t first = 0; first < tones->width; first += 64) {
            uint8_t flags[64] = {0};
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
    Points reached = {0};
    Sweep sweep = {0};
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
    sweep.typical_width = (reached.count + sweep.length / 2) / sweep.length;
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
static bool trace_line(const Tones *tones, Grid *mask, const Regions *found, size_t region,
                       DrawnLine *line) {
    const Point tip = sweep_from(mask, middle_of(found, region)).last;
    const Sweep sweep = sweep_from(mask, tip);
    const bool starts_red = tones->hues[index_of(tones, tip)] == HUE_RED;
    const Query tips = starts_red ? (Query){sweep.last, tip} : (Query){tip, sweep.last};
    *line = (DrawnLine){.tips = tips,
                        .thickness = sweep.typical_width,
                        .is_ours = sweep.typical_width == 1 &&
                                   tones->hues[index_of(tones, tips.start)] == HUE_BLUE &&
                                   tones->hues[index_of(tones, tips.goal)] == HUE_RED};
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
    erase(tones, found, a, 0, NULL);
    erase(tones, found, b, 0, NULL);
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

/* Whether the first two are small, and anything after them is a speck. */
static bool are_marks(const Tones *tones, const Regions *found, const Ranked *ranked) {
    return 8 * ranked[2].area < ranked[1].area &&
           is_small(tones, &found->regions.at[ranked[0].region]) &&
           is_small(tones, &found->regions.at[ranked[1].region]);
}

static bool read_regions(Tones *tones, Grid *mask, const Regions *found, Drawing *drawing) {
    Ranked ranked[RANKED] = {0};
    rank_by_area(found, ranked);
    if (are_marks(tones, found, ranked)) {
        take_marks(tones, found, ranked[0].region, ranked[1].region, drawing);
        return true;
    }
    const bool has_marks = are_marks(tones, found, ranked + 1);
    DrawnLine line;
    if (ranked[0].area == 0 || (!has_marks && 20 * ranked[1].area > ranked[0].area) ||
        !trace_line(tones, mask, found, ranked[0].region, &line))
        return false;
    const unsigned dark = midpoint(tones_range(tones));
    if (has_marks)
        take_marks(tones, found, ranked[1].region, ranked[2].region, drawing);
    drawing->line = line;
    drawing->line.ink = *mask;
    *mask = (Grid){0};
    memset(drawing->line.ink.words, 0, grid_index_count(&drawing->line.ink) / 8);
    erase(tones, found, ranked[0].region, dark, &drawing->line.ink);
    return true;
}

bool inks_find(Tones *tones, Drawing *drawing) {
    const size_t area = (size_t)tones->width * tones->height;
    uint64_t counts[HUE_RED + HUE_COUNT] = {0}, coloured = 0;
    for (size_t i = 0; i < area; i++)
        if (tones->hues[i] >= HUE_RED)
            counts[tones->hues[i]]++;
    unsigned commonest = HUE_RED;
    for (unsigned hue = HUE_RED; hue < HUE_RED + HUE_COUNT; hue++) {
        commonest = counts[hue] > counts[commonest] ? hue : commonest;
        coloured += counts[hue];
    }
    Grid mask = {0};
    if (coloured == 0 || !grid_create(&mask, tones->width, tones->height))
        return coloured == 0;
    /* If all the colours make no sense, the commonest may be that of the walls or the floor. */
    bool has_room = true, is_read = false;
    for (int attempt = 5 * coloured > 2 * area;
         has_room && !is_read && attempt < 1 + (20 * counts[commonest] > area); attempt++) {
        mask_colours(tones, attempt == 0 ? ANY_HUE : commonest, &mask);
        has_room =
            usage_require(40.0 * (double)grid_count_open(&mask), "reading the picture's colours");
        Regions found = has_room ? regions_find(&mask, true, true) : (Regions){0};
        is_read = has_room && read_regions(tones, &mask, &found, drawing);
        regions_free(&found);
    }
    grid_free(&mask);
    return has_room;
}
