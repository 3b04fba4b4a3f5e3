/* A bitmap four times over, turned so that in each copy one of the straight headings runs along the
 * bits. One loop then looks along any heading, a word at a time, with no branch on which it is. */
#pragma once

#include <string.h>

#include "maze/grid.h"

/* A word that is read from any bit has the pixel itself, this many after it, and one more. */
enum { LANE_SPAN = 55 };

/* A pixel's place in a lane is the number of its bit. */
typedef struct {
    uint64_t origin;  /* the place of pixel 0,0 */
    int64_t steps[8]; /* what a step at each heading adds to a place */
} Lane;

typedef struct {
    uint8_t *bytes; /* owned */
    Lane along[4];  /* by heading */
} Lanes;

/* Fails for lack of memory. */
bool lanes_build(Lanes *lanes, const Grid *grid);

static inline uint64_t lane_place(const Lane *lane, Point point) {
    return lane->origin + point.x * lane->steps[HEADING_RIGHT] +
           point.y * lane->steps[HEADING_DOWN];
}

/* The pixel and those ahead of it, from the lowest bit. */
static inline uint64_t lanes_read(const uint8_t *bytes, uint64_t place) {
    uint64_t word;
    memcpy(&word, bytes + place / 8, sizeof word);
    return word >> place % 8;
}

/* Of a word that was read, the bits of the pixels within its span. */
static inline uint64_t lane_ahead(uint64_t word) {
    return word & bitmap_word_below(LANE_SPAN) << 1;
}

/* The two straight headings across a straight one are this and its opposite. */
static inline unsigned heading_across(unsigned heading) {
    return (heading & 2) ^ 2;
}

static inline unsigned heading_upright_part(unsigned diagonal) {
    return diagonal & 1;
}

static inline unsigned heading_level_part(unsigned diagonal) {
    return HEADING_DX[diagonal] < 0 ? HEADING_LEFT : HEADING_RIGHT;
}

static inline Point point_after(Point point, unsigned heading, uint32_t steps) {
    return (Point){point.x + steps * HEADING_DX[heading], point.y + steps * HEADING_DY[heading]};
}
