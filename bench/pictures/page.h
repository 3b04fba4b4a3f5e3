/* The one page that `solve --steps` saves and `edit` serves. Its parts are in page/. */
#pragma once

#include <jansson.h>

#include "bench/pictures/pictures.h"

enum { PAGE_MOST_PIXELS = 512 * 512 };

bool page_check_size(uint64_t width, uint64_t height);

/* Its width, its pixels as a text of '#' and '.', and the numbers of its two ends' pixels. */
json_t *page_maze(const Grid *grid, Query ends);

/* With `data` inside it, so that it needs no other file. */
bool page_write(const json_t *data, FILE *stream);

/* Runs the search again, and saves a page that replays it. */
bool page_save_replay(const Solution *solution, const char *title, const char *path);
