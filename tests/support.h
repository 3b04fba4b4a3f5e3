/* Helpers for the unit tests. */
#pragma once

#include <criterion/criterion.h>

#include "core/checksum.h"
#include "core/error.h"
#include "core/file.h"
#include "gen/generate.h"
#include "maze/maze.h"

#define REQUIRE(call) cr_assert(call, "%s", error_message())

/* Makes a folder in the build's, from pairs of a path and its text. Its name is good until the next
 * call. */
static inline const char *fake_files(const char *const *pairs) {
    static char root[4096];
    uint64_t sum = 0;
    for (const char *const *text = pairs; *text; text++)
        sum = checksum_text(sum, *text);
    snprintf(root, sizeof root, "%s/%s", SCRATCH_FOLDER, checksum_shown(sum).text);
    for (; *pairs; pairs += 2) {
        char *path = format_text("%s/%s", root, pairs[0]), *slash = strrchr(path, '/');
        *slash = '\0';
        REQUIRE(folder_create(path));
        *slash = '/';
        Output output;
        REQUIRE(output_open(&output, path));
        fputs(pairs[1], output.stream);
        REQUIRE(output_close(&output, true));
        free(path);
    }
    return root;
}

static inline Grid generated(const char *text, int threads) {
    MazeSpec spec;
    Grid grid;
    REQUIRE(spec_parse(text, &spec));
    REQUIRE(generate_grid(&spec, threads, &grid));
    return grid;
}

static inline unsigned open_neighbours(const Grid *grid, Point at) {
    unsigned count = 0;
    for (unsigned heading = 0; heading < 4; heading++)
        count += grid_is_open(grid, point_step(at, heading));
    return count;
}

#define FOR_EACH_OPEN(at, grid)                                                                    \
    for (Point at = {0, 0}; (at).y < (grid)->height;                                               \
         (at).x = ((at).x + 1) % (grid)->width, (at).y += (at).x == 0)                             \
        if (grid_is_open(grid, at))

static inline Point random_open_point(const Grid *grid, uint64_t *random) {
    for (;;) {
        Point at = {random_below(random, grid->width), random_below(random, grid->height)};
        if (grid_is_open(grid, at))
            return at;
    }
}

/* Noise of any density, or a maze, with rooms and rings drawn over it. */
static inline Grid random_bitmap(uint64_t *random) {
    uint32_t width = 3 + random_below(random, 140), height = 3 + random_below(random, 70);
    uint64_t density = random_below(random, 200);
    char *spec = format_text("%s:size=%ux%u,braid=0.%u,seed=%u", generators[density % 4]->name,
                             width, height, (unsigned)(density % 7), (unsigned)density);
    Grid grid = generated(spec, 1);
    free(spec);
    for (uint32_t i = 0; density >= 100 && i < width * height; i++)
        grid_fill_run(&grid, i / width, i % width, i % width + 1,
                      random_below(random, 160) < density - 30);
    for (uint64_t shapes = random_below(random, 3); shapes > 0; shapes--) {
        uint32_t left = random_below(random, width), top = random_below(random, height),
                 side = 3 + random_below(random, 20);
        for (uint32_t inset = 0; inset < 3; inset++)
            for (uint32_t y = top + inset; y + inset < lesser_of(top + side, height); y++)
                grid_fill_run(&grid, y, left + inset, lesser_of(left + side, width) - inset,
                              inset == 1 || side % 2);
    }
    grid_fill_run(&grid, 1, 1, 2, true);
    return grid;
}
