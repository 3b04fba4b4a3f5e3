/* What entry_unit.cpp exports. It shares a file with a user's code, so the name starts with ours.
 * Valid C17 and C++17. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct MazebenchEntry {
    bool is_exact;
    const char *(*name)(void);

    /* Each row has `stride` words, whose lowest bit is the leftmost pixel. */
    void (*take_map)(const uint64_t *rows, size_t stride, int width, int height);
    void (*preprocess)(const char *file);
    void (*prepare)(const char *file);

    /* Returns the number of waypoints, which it keeps until the next call. */
    size_t (*find_path)(int start_x, int start_y, int goal_x, int goal_y);
    void (*waypoint)(size_t index, int *x, int *y);
};
