/* A path as CSV: each pixel as `x,y`, or each `node` of a network, from the start to the goal. */
#pragma once

#include "bench/pictures/pictures.h"

/* With no path, the file has only its header. */
bool path_file_write(const Solution *solution, const char *path);
