#pragma once

#include "maze/drawing.h"
#include "maze/reading/tones.h"

/* Finds two small coloured marks, and one coloured line, if the picture has them. Erases them from
 * the tones. Fails only for lack of memory. */
bool inks_find(Tones *tones, Drawing *drawing);
