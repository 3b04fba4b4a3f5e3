#pragma once

#include "maze/formats/colours.h"

/* Any picture that stb_image reads, the way up that a viewer would show it. */
bool photo_decode(Bytes bytes, PixelSink *sink);
