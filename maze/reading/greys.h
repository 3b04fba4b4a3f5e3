#pragma once

#include "maze/reading/tones.h"

/* Fills in the whole grid. Pixels under the midpoint are wall, and so are lighter lines and areas
 * that have no dark core. Returns how many pixels those have. The tones are used up. */
uint64_t greys_find_walls(Tones *tones, ToneRange range, bool is_noisy, Grid *grid);
