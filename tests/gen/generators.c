#include "gen/kruskal.h"
#include "kernels/queues/support/plain_heap.h"
#include "maze/reading/regions.h"
#include "tests/support.h"

static const char *const sizes[] = {"3",   "4",     "3x40",    "40x3",    "5",
                                    "6x7", "65x64", "129x131", "700x530", "1031x9"};

static Grid maze_of(const char *generator, const char *size, double braid, unsigned seed,
                    int threads) {
    char spec[96];
    snprintf(spec, sizeof spec, "%s:size=%s,braid=%g,seed=%u", generator, size, braid, seed);
    return generated(spec, threads);
}

static uint64_t count_dead_ends(const Grid *grid) {
    uint64_t count = 0;
    FOR_EACH_OPEN (at, grid)
        count += at.y > 0 && at.y + 1 < grid->height && open_neighbours(grid, at) < 2;
    return count;
}

Test(generators, perfect_mazes_are_spanning_trees) {
    for (const Generator *const *generator = generators; *generator; generator++)
        for (unsigned i = 0; i < 3 * COUNT_OF(sizes); i++) {
            Grid grid = maze_of((*generator)->name, sizes[i / 3], 0, i, 2);
            uint64_t ends = 0, cells = 0, on_rim = 0;
            FOR_EACH_OPEN (at, &grid) {
                ends += open_neighbours(&grid, at);
                cells += at.x % 2 && at.y % 2 && at.y + 1 < grid.height;
                on_rim +=
                    at.x == 0 || at.y == 0 || at.x + 1 == grid.width || at.y + 1 == grid.height;
            }
            Regions regions = regions_find(&grid, true, false);
            cr_assert(regions.regions.count == 1 && ends / 2 == grid_count_open(&grid) - 1, "%s %s",
                      (*generator)->name, sizes[i / 3]);
            cr_assert(cells == (uint64_t)((grid.width - 1) / 2) * ((grid.height - 1) / 2) &&
                      on_rim == 2);
            regions_free(&regions);
            grid_free(&grid);
        }
}

Test(generators, braiding_removes_the_share_asked_for) {
    for (const Generator *const *generator = generators; *generator; generator++)
        for (unsigned i = 0; i < COUNT_OF(sizes); i++) {
            double left[3];
            for (int j = 0; j < 3; j++) {
                Grid grid = maze_of((*generator)->name, sizes[i], (double[]){0, 0.3, 1}[j], i, 3);
                left[j] = (double)count_dead_ends(&grid);
                grid_free(&grid);
            }
            cr_assert(left[2] == 0, "%s %s", (*generator)->name, sizes[i]);
            if (left[0] > 5000)
                cr_assert_float_eq(left[1] / left[0], 0.7, 0.02);
        }
}

Test(generators, pixels_do_not_depend_on_threads_or_streaming) {
    for (const Generator *const *generator = generators; *generator; generator++) {
        MazeSpec spec = {*generator, 70000, 300, 0.4, 5, 5, 1}; /* several blocks */
        Grid alone, shared;
        GridRows rows;
        REQUIRE(generate_grid(&spec, 1, &alone) && generate_grid(&spec, 7, &shared) &&
                generate_rows_open(&spec, 2, &rows));
        cr_assert_eq(grid_checksum(&alone), grid_checksum(&shared));
        for (uint32_t y = 0; y < spec.height; y++)
            cr_assert(memcmp(rows.row(rows.source, y), grid_row(&alone, y), 8 * alone.stride) == 0,
                      "row %u", y);
        generate_rows_close(&rows);
        grid_free(&alone);
        grid_free(&shared);
    }
}

/* Users cite specs, so these must never change. */
Test(generators, specs_keep_their_pixels) {
    static const struct {
        const char *spec;
        uint64_t checksum;
    } pinned[] = {
        {"backtracker:size=1200x901,seed=1", 0x57771677326b3e4a},
        {"backtracker:size=1200x901,braid=0.3,seed=7", 0xd5acee9c2c16ff5d},
        {"kruskal:size=1200x901,seed=1", 0x47a8ab4c645ca42c},
        {"kruskal:size=1200x901,braid=0.3,seed=7", 0xcb8241129b0c1543},
        {"wilson:size=1200x901,seed=1", 0xe26679a8d5ad804e},
        {"wilson:size=1200x901,braid=0.3,seed=7", 0xf4e90dc7e19f307a},
        {"eller:size=1200x901,seed=1", 0x4f1b193ba890f803},
        {"eller:size=1200x901,braid=0.3,seed=7", 0x771f359a57d31df6},
    };
    for (size_t i = 0; i < COUNT_OF(pinned); i++) {
        Grid grid = generated(pinned[i].spec, 2);
        cr_assert_eq(grid_checksum(&grid), pinned[i].checksum, "%s", pinned[i].spec);
        grid_free(&grid);
    }
}

Test(generators, wilson_is_uniform) {
    enum { TREES = 192, EACH = 100 };
    static unsigned counts[1 << 12];
    for (unsigned seed = 0; seed < TREES * EACH; seed++) {
        Grid grid = maze_of("wilson", "7", 0, seed, 1);
        unsigned tree = 0;
        for (uint32_t i = 1; i < 25; i += 2)
            tree = 2 * tree + grid_is_open(&grid, (Point){1 + i % 5, 1 + i / 5});
        counts[tree]++;
        grid_free(&grid);
    }
    double chi_square = 0;
    unsigned seen = 0;
    for (size_t tree = 0; tree < COUNT_OF(counts); tree++) {
        seen += counts[tree] > 0;
        chi_square +=
            counts[tree] ? ((double)counts[tree] - EACH) * ((double)counts[tree] - EACH) / EACH : 0;
    }
    cr_assert_eq(seen, TREES);
    cr_assert(chi_square > 136 && chi_square < 257, "%g", chi_square); /* 0.1% in each tail */
}

/* In a uniform tree of a large grid, a share of 8(1 - 2/pi)/pi^2 of the cells are leaves. */
Test(generators, wilson_stays_uniform_when_cut_into_regions) {
    Grid grid = generated("wilson:cells=700", 2);
    cr_assert_float_eq((double)count_dead_ends(&grid) / (700 * 700), 0.29454, 0.002);
    grid_free(&grid);
}

Test(generators, kruskal_is_the_minimum_spanning_tree) {
    const uint32_t columns = 600, rows = 515;
    Grid grid = generated("kruskal:cells=600x515,seed=3", 2);
    PlainHeap edges = {};
    uint32_t *set = ALLOCATE(uint32_t, (size_t)columns *rows);
    for (uint32_t cell = 0; cell < columns * rows; cell++) {
        set[cell] = cell;
        for (uint32_t down = 0; down < 2; down++)
            if (down ? cell / columns + 1 < rows : cell % columns + 1 < columns)
                plain_heap_push(
                    &edges,
                    kruskal_weight(random_at(random_stream(3, STREAM_CARVING), cell / columns),
                                   2 * (cell % columns) + down),
                    2 * cell + down);
    }
    uint64_t wrong = 0;
    while (edges.count > 0) {
        uint32_t edge = plain_heap_pop(&edges).tie, cell = edge / 2, down = edge % 2,
                 ends[2] = {cell, cell + (down ? columns : 1)};
        for (int i = 0; i < 2; i++)
            while (set[ends[i]] != ends[i])
                ends[i] = set[ends[i]] = set[set[ends[i]]];
        set[ends[0]] = ends[1];
        wrong +=
            (ends[0] != ends[1]) != grid_is_open(&grid, (Point){2 * (cell % columns) + 2 - down,
                                                                2 * (cell / columns) + 1 + down});
    }
    cr_assert_eq(wrong, 0);
    free(set);
    free(edges.at);
    grid_free(&grid);
}
