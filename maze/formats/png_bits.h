/* The pixels of a PNG of one bit each. ISA-L inflates them far more quickly than libpng's zlib. */
#pragma once

#include "core/text.h"
#include "maze/grid.h"

/* `chunks` begins with the first IDAT. Fills a grid of the picture's size, which must not be
 * interlaced, and XORs each byte with `flip`. */
bool png_read_bits(Span chunks, uint8_t flip, Grid *grid);
