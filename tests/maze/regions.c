#include "maze/reading/regions.h"
#include "tests/support.h"

static bool is_open_within(const Grid *grid, Point at, int64_t reach) {
    for (int64_t y = at.y - reach; y <= at.y + reach; y++)
        for (int64_t x = at.x - reach; x <= at.x + reach; x++)
            if (grid_is_open(grid, (Point){x, y}))
                return true;
    return false;
}

static Grid specks(uint64_t *random) {
    Grid grid;
    REQUIRE(grid_create(&grid, 62 + random_below(random, 70), 1 + random_below(random, 12)));
    for (uint64_t count = random_below(random, 6); count > 0; count--)
        bitmap_set(grid_row(&grid, (int64_t)random_below(random, grid.height)),
                   random_below(random, grid.width));
    return grid;
}

Test(regions, spreading_opens_what_is_within_reach) {
    for (uint64_t seed = 0; seed < 70; seed++) {
        Grid grid = specks(&(uint64_t){seed}), spread;
        REQUIRE(grid_copy(&spread, &grid));
        const uint32_t reach = seed % 10 ? seed % 10 : seed;
        grid_spread_open(&spread, reach);
        uint64_t open = 0, wrong = 0;
        for (uint32_t i = 0; i < grid_area(&grid); i++) {
            Point at = {i % grid.width, i / grid.width};
            open += grid_is_open(&spread, at);
            wrong += grid_is_open(&spread, at) != is_open_within(&grid, at, reach);
        }
        cr_assert(wrong == 0 && open == grid_count_open(&spread));
        grid_free(&grid);
        grid_free(&spread);
    }
}

Test(regions, runs_change_where_the_pixels_do) {
    for (uint64_t seed = 0; seed < 300; seed++) {
        Grid grid = random_bitmap(&(uint64_t){seed});
        const bool open = seed % 2;
        uint32_t bounds[256], y = seed % grid.height;
        size_t count = grid_list_runs(&grid, y, open, bounds), seen = 0;
        for (uint32_t x = 0; x <= grid.width; x++)
            if ((x < grid.width && grid_is_open(&grid, (Point){x, y}) == open) != seen % 2)
                cr_assert(seen < count && bounds[seen++] == x);
        cr_assert_eq(seen, count);
        grid_free(&grid);
    }
}
