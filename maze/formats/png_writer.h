/* Writes PNG through ISA-L's deflate, which is several times as fast as zlib at its fastest. */
#pragma once

#include <stdio.h>

#include "core/base.h"

typedef struct {
    uint32_t width, height;
    unsigned bits_per_pixel;     /* 1 for black and white, 8 with a palette, 24 for RGB */
    const uint8_t (*palette)[3]; /* of 256 colours */
    void (*fill_row)(void *context, uint32_t y, uint8_t *out);
    void *context;
    bool fills_in_order; /* on the calling thread, so that only the packing is shared */
    int threads;         /* with one, the rows are filled in order */
} PngImage;

/* Errors are left on the stream. */
void png_write(FILE *stream, PngImage image);
