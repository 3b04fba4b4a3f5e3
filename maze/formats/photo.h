#pragma once

#include "maze/formats/colours.h"

/* Any picture that stb_image reads, the way up that a viewer would show it. `kind` is its name in a
 * message. */
bool photo_decode(Bytes bytes, const char *kind, PixelSink *sink);
