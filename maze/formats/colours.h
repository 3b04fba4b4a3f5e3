/* From a picture's colours to walls, or to a backdrop for drawing on. */
#pragma once

#include "maze/formats/formats.h"

typedef bool (*Decoder)(Bytes bytes, PixelSink *sink);

enum { ROW_SLACK_BYTES = 24 };

/* A picture that can give any row. `spare` has room for the row, and ROW_SLACK_BYTES more. */
typedef struct {
    uint32_t width, height;
    unsigned channels;
    const uint8_t *(*row)(const void *context, PixelRun run, uint8_t *spare);
    const void *context;
} PixelRows;

/* Gives a sink the rows, as many times as it wants them. */
bool pixels_hand_over(PixelRows rows, PixelSink *sink);

/* Of a pixel laid over white, from 0 to 255, by the weights of Rec. 601. */
uint8_t pixel_luminance(const uint8_t *samples, unsigned channels);

/* Pixels of less luminance than this are wall. */
unsigned wall_threshold(const ReadOptions *options, unsigned darkest, unsigned lightest);

/* `is_noisy` is for a lossy format, whose faint lines may be mere echoes of an edge. */
bool colours_to_drawing(Decoder decode, Bytes bytes, const ReadOptions *options, bool is_noisy,
                        Drawing *drawing);

/* Three bytes a pixel, laid over white. The caller frees them, even on failure. */
bool colours_to_rgb(Decoder decode, Bytes bytes, uint8_t **rgb);
