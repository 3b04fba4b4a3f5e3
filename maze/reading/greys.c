/* Tells a grey wall from the soft edge of a dark one.
 *
 * A soft edge is a slope: it is darker on one side, and on the other it rises to the paper. A thin
 * wall is a trough, which is lighter on both sides. A grey area, such as a robot's unknown space,
 * is flat.
 */
#include "maze/reading/greys.h"

#include <string.h>

#include "maze/maze.h"
#include "maze/reading/regions.h"

enum { BLOCK = 16, LONGEST_SLOPE = 32, TROUGH_REACH = 3 };

/* What a grey pixel may be. These take the place of its hue. */
enum {
    GREY_WALL = HUE_RED + HUE_COUNT,
    GREY_SADDLE, /* a trough one way and a ridge the other: a faint wall, or a blurred door */
    GREY_TIP,    /* the end of a dark wall: its soft edge, or a dab of grey ink */
    GREY_JOINT   /* wall only beside one, as where two lines meet */
};

typedef struct {
    const Tones *tones;
    int dark, step, noise;
    int paper;       /* the tone of the floor */
    uint8_t *nearby; /* the lightest tone near each block, since a photo's light is uneven */
    size_t blocks_across;
    bool is_flat[256]; /* a tone so common that it is a fill, and no shadow */
} Survey;

static int tone_at(const Survey *survey, int64_t x, int64_t y) {
    const Tones *tones = survey->tones;
    x = x < 0 ? 0 : x < tones->width ? x : tones->width - 1;
    y = y < 0 ? 0 : y < tones->height ? y : tones->height - 1;
    return tones->luminance[y * tones->width + x];
}

static int tone_along(const Survey *survey, Point at, unsigned heading, int steps) {
    return tone_at(survey, (int64_t)at.x + (int64_t)steps * HEADING_DX[heading],
                   (int64_t)at.y + (int64_t)steps * HEADING_DY[heading]);
}

/* Within the bounds of the dark walls, so that a white margin does not make a grey floor wall. */
static void find_paper(Survey *survey, const Grid *light) {
    const Tones *tones = survey->tones;
    const Box box = grid_bounds(light, false);
    uint64_t counts[256] = {}, light_pixels = 0, all_pixels = 0;
    for (uint32_t y = box.top; y < box.bottom; y++)
        for (uint32_t x = box.left; x < box.right; x++)
            counts[tones->luminance[(size_t)y * tones->width + x]]++;
    for (int tone = 0; tone < 256; tone++) {
        light_pixels += tone >= survey->dark ? counts[tone] : 0;
        all_pixels += counts[tone];
    }
    for (int tone = 0; tone < 256; tone++)
        survey->is_flat[tone] = 20 * counts[tone] > all_pixels;
    survey->paper = 255;
    for (uint64_t lighter = counts[255]; 100 * lighter < light_pixels;)
        lighter += counts[--survey->paper];
}

static void find_nearby_paper(Survey *survey) {
    const Tones *tones = survey->tones;
    const size_t across = survey->blocks_across = divide_up(tones->width, BLOCK),
                 down = divide_up(tones->height, BLOCK);
    uint8_t *lightest = ALLOCATE_ZEROED(uint8_t, across *down);
    for (size_t y = 0; y < tones->height; y++)
        for (size_t block = 0; block < across; block++) {
            uint8_t most = lightest[y / BLOCK * across + block];
            const uint8_t *row = tones->luminance + y * tones->width;
            for (size_t x = block * BLOCK; x < lesser_of(tones->width, (block + 1) * BLOCK); x++)
                most = row[x] > most ? row[x] : most;
            lightest[y / BLOCK * across + block] = most;
        }
    survey->nearby = ALLOCATE_ZEROED(uint8_t, across *down);
    for (size_t i = 0; i < across * down; i++)
        for (size_t y = i / across - (i >= across); y < lesser_of(i / across + 2, down); y++)
            for (size_t x = i % across - (i % across > 0); x < lesser_of(i % across + 2, across);
                 x++)
                survey->nearby[i] = greater_of(survey->nearby[i], lightest[y * across + x]);
    free(lightest);
}

/* Whether it gets clearly lighter that way, within a few pixels and before it gets darker. */
static bool lightens(const Survey *survey, Point at, unsigned heading) {
    const int own = tone_at(survey, at.x, at.y);
    for (int steps = 1; steps <= TROUGH_REACH; steps++) {
        const int rise = tone_along(survey, at, heading, steps) - own;
        if (2 * rise >= survey->step || rise < -survey->noise)
            return rise > 0;
    }
    return false;
}

static bool darkens(const Survey *survey, Point at, unsigned heading) {
    const int darkest =
        (int)lesser_of(tone_along(survey, at, heading, 1), tone_along(survey, at, heading, 2));
    return darkest + survey->step <= tone_at(survey, at.x, at.y);
}

/* Of a front three pixels wide, so that a line which goes on at a slant does not seem to end. */
static int front_along(const Survey *survey, Point at, unsigned heading, int steps) {
    const unsigned side = heading < HEADING_LEFT ? HEADING_LEFT : HEADING_UP;
    return (int)lesser_of(tone_along(survey, at, heading, steps),
                          lesser_of(tone_along(survey, point_step(at, side), heading, steps),
                                    tone_along(survey, point_step(at, side ^ 1), heading, steps)));
}

/* Whether it is on a slope that rises that way to the paper, or to the middle of a narrow corridor.
 * A trough's must reach the paper, as at the tip of a dark wall. */
static bool is_on_slope(const Survey *survey, Point at, unsigned heading, int least_paper,
                        bool is_trough) {
    int tone = tone_at(survey, at.x, at.y), steps = 1;
    if (tone_along(survey, at, heading, -1) + survey->noise >= tone)
        return false;
    for (int next; steps <= LONGEST_SLOPE && tone < least_paper; tone = next, steps++) {
        next = (is_trough ? front_along : tone_along)(survey, at, heading, steps);
        if (next <= tone)
            break;
    }
    return tone >= least_paper ||
           (!is_trough && tone_along(survey, at, heading, steps + 1) + survey->noise < tone) ||
           (!is_trough && tone_along(survey, at, heading, steps) + survey->noise < tone);
}

static bool is_flat_around(const Survey *survey, Point at) {
    bool is_flat = true;
    for (unsigned heading = 0; heading < 8; heading++)
        is_flat &=
            abs(tone_along(survey, at, heading, 1) - tone_at(survey, at.x, at.y)) <= survey->noise;
    return is_flat;
}

/* Returns its hue if it is floor. A tinted area is floor, and only a tinted line is wall. */
static uint8_t classify(const Survey *survey, Point at, int least_paper, uint8_t hue) {
    const bool runs_across = lightens(survey, at, HEADING_UP) && lightens(survey, at, HEADING_DOWN),
               runs_down =
                   lightens(survey, at, HEADING_LEFT) && lightens(survey, at, HEADING_RIGHT),
               is_trough = runs_across || runs_down;
    for (unsigned heading = 0; heading < (is_trough ? 4 : 8); heading++)
        if (is_on_slope(survey, at, heading, least_paper, is_trough))
            return is_trough ? GREY_TIP : hue;
    if (!is_trough)
        return hue == HUE_NEUTRAL && is_flat_around(survey, at) ? GREY_WALL : GREY_JOINT;
    const unsigned along = runs_across ? HEADING_LEFT : HEADING_UP;
    return darkens(survey, at, along) && darkens(survey, at, along ^ 1) ? GREY_SADDLE : GREY_WALL;
}

static void make_wall(Tones *tones, Point at, Grid *grid) {
    tones->hues[(size_t)at.y * tones->width + at.x] = GREY_WALL;
    bitmap_clear(grid->words, grid_index(grid, at));
}

/* Walls those of the pixels that touch a grey wall, and leaves the rest in the list. */
static void join(Tones *tones, Points *joints, Grid *grid) {
    size_t left = 0;
    for (size_t i = 0; i < joints->count; i++) {
        const Point at = joints->at[i];
        bool touches = false;
        for (unsigned heading = 0; heading < 8; heading++) {
            const Point next = point_step(at, heading);
            touches |= next.x < tones->width && next.y < tones->height &&
                       tones->hues[(size_t)next.y * tones->width + next.x] == GREY_WALL;
        }
        joints->at[i] = touches ? at : joints->at[left];
        if (!touches)
            joints->at[left++] = at;
    }
    for (size_t i = left; i < joints->count; i++)
        make_wall(tones, joints->at[i], grid);
    joints->count = left;
}

static void open_light_pixels(Tones *tones, ToneRange range, Grid *grid) {
    const uint8_t dark = midpoint(range), paper = greater_of(range.lightest, dark);
    for (size_t y = 0; y < tones->height; y++)
        for (size_t first = 0; first < tones->width; first += 64) {
            uint8_t are_open[64] = {}, *luminance = tones->luminance + y * tones->width + first;
            const uint8_t *hues = tones->hues + y * tones->width + first;
            for (size_t x = 0, count = lesser_of(64, tones->width - first); x < count; x++) {
                luminance[x] = hues[x] == HUE_ERASED ? paper : luminance[x];
                are_open[x] = luminance[x] >= dark;
            }
            grid_row(grid, (int64_t)y)[first / 64] = bitmap_word_of(are_open);
        }
}

static bool has_grey(const Survey *survey, const uint8_t *row) {
    const uint8_t low = survey->dark,
                  high = survey->paper > survey->step ? survey->paper - survey->step : 0;
    uint8_t found = 0;
    for (size_t x = 0; x < survey->tones->width; x++)
        found |= (row[x] >= low) & (row[x] < high);
    return found;
}

/* The grey pixels, by what they may be. */
typedef struct {
    uint64_t walls, walls_of_tone[256];
    Points saddles, tips, joints;
} Greys;

static void sort_row(const Survey *survey, uint32_t y, Tones *tones, Greys *greys, Grid *grid) {
    const uint8_t *row = tones->luminance + (size_t)y * tones->width,
                  *nearby = survey->nearby + y / BLOCK * survey->blocks_across;
    uint8_t *hues = tones->hues + (size_t)y * tones->width;
    for (Point at = {has_grey(survey, row) ? 0 : tones->width, y}; at.x < tones->width; at.x++) {
        const int tone = row[at.x],
                  least_paper = (survey->is_flat[tone]
                                     ? survey->paper
                                     : (int)lesser_of(survey->paper, nearby[at.x / BLOCK])) -
                                survey->step;
        if (tone < survey->dark || tone >= least_paper || hues[at.x] > HUE_TINTED)
            continue;
        const uint8_t kind = classify(survey, at, least_paper, hues[at.x]);
        if (kind == GREY_WALL) {
            make_wall(tones, at, grid);
            greys->walls++;
            greys->walls_of_tone[tone]++;
        } else if (kind > GREY_WALL) {
            LIST_APPEND(*(kind == GREY_SADDLE ? &greys->saddles
                          : kind == GREY_TIP  ? &greys->tips
                                              : &greys->joints),
                        at);
        }
    }
}

uint64_t greys_find_walls(Tones *tones, ToneRange range, bool is_noisy, Grid *grid) {
    const int step = faintest_step(range, is_noisy);
    Survey survey = {tones, (int)midpoint(range), step, .noise = step / 4};
    open_light_pixels(tones, range, grid);
    if (step == 0)
        return 0;
    find_paper(&survey, grid);
    find_nearby_paper(&survey);
    Greys greys = {};
    for (uint32_t y = 0; y < tones->height; y++)
        sort_row(&survey, y, tones, &greys, grid);
    /* Tips are walls only where most grey walls are of their very tone, and saddles only in a
     * picture whose walls are faint elsewhere too. */
    for (size_t i = 0; i < greys.tips.count; i++) {
        const Point tip = greys.tips.at[i];
        if (4 * greys.walls_of_tone[tone_at(&survey, tip.x, tip.y)] >
            greys.walls + greys.tips.count)
            make_wall(tones, tip, grid);
    }
    for (size_t i = 0; 4 * greys.walls >= greys.saddles.count && i < greys.saddles.count; i++)
        make_wall(tones, greys.saddles.at[i], grid);
    for (int round = 0; round < TROUGH_REACH; round++)
        join(tones, &greys.joints, grid);
    free(greys.saddles.at);
    free(greys.tips.at);
    free(greys.joints.at);
    free(survey.nearby);
    return greys.walls;
}
