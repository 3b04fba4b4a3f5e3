#include "core/regions.h"

#include <string.h>

static size_t root_of(Run *runs, size_t run) {
    while (runs[run].region != run)
        run = runs[run].region = runs[runs[run].region].region;
    return run;
}

Box box_union(Box a, Box b) {
    return (Box){lesser_of(a.left, b.left), lesser_of(a.top, b.top), greater_of(a.right, b.right),
                 greater_of(a.bottom, b.bottom)};
}

/* A run's parent is always an earlier run, so one pass numbers them all. */
static void number_regions(Regions *found) {
    for (size_t i = 0; i < found->runs.count; i++) {
        Run *run = &found->runs.at[i];
        Box box = {run->begin, run->y, run->end, run->y + 1};
        if (run->region == i) {
            run->region = found->regions.count;
            LIST_APPEND(found->regions, (Region){.box = box});
        } else {
            run->region = found->runs.at[run->region].region;
        }
        Region *region = &found->regions.at[run->region];
        region->box = box_union(region->box, box);
        region->area += run->end - run->begin;
    }
}

Regions regions_find(const Grid *grid, bool open, bool by_corners) {
    Regions found = {0};
    LIST_RESERVE(found.regions, 1);
    for (size_t y = 0, above = 0; y < grid->height; y++) {
        const size_t row_start = found.runs.count;
        for (uint32_t begin, end = 0;
             (begin = grid_find_in_row(grid, y, end, open)) < grid->width;) {
            end = grid_find_in_row(grid, y, begin, !open);
            const size_t run = found.runs.count;
            LIST_APPEND(found.runs, (Run){y, begin, end, run});
            Run *runs = found.runs.at;
            while (above < row_start && runs[above].end + by_corners <= begin)
                above++;
            for (size_t other = above; other < row_start && runs[other].begin < end + by_corners;
                 other++) {
                size_t a = root_of(runs, run), b = root_of(runs, other);
                runs[greater_of(a, b)].region = lesser_of(a, b);
            }
        }
        above = row_start;
    }
    number_regions(&found);
    return found;
}

void regions_free(Regions *regions) {
    free(regions->runs.at);
    free(regions->regions.at);
}

void regions_fill_dropped(const Regions *regions, Grid *grid, bool open) {
    for (size_t i = 0; i < regions->runs.count; i++) {
        const Run *run = &regions->runs.at[i];
        if (!regions->regions.at[run->region].is_kept)
            grid_fill_run(grid, run->y, run->begin, run->end, open);
    }
}

void grid_spread_open(Grid *grid, uint32_t reach) {
    const size_t stride = grid->stride;
    uint64_t *old = ALLOCATE(uint64_t, grid_index_count(grid) / 64);
    for (uint32_t y = 0; y < grid->height; y++) {
        const Grid row = {grid->width, 1, stride, old};
        memcpy(grid_row(&row, 0), grid_row(grid, y), stride * sizeof *old);
        for (uint32_t begin, end = 0;
             (begin = grid_find_in_row(&row, 0, end, true)) < grid->width;) {
            end = grid_find_in_row(&row, 0, begin, false);
            grid_fill_run(grid, y, begin - lesser_of(begin, reach),
                          lesser_of(end + reach, grid->width), true);
        }
    }
    for (uint32_t done = 0, step; done < reach; done += step) {
        step = lesser_of(done + 1, reach - done);
        memcpy(old, grid_row(grid, 0), grid->height * stride * sizeof *old);
        uint64_t *words = grid_row(grid, 0);
        for (size_t lower = step * stride; lower < grid->height * stride; lower++) {
            words[lower] |= old[lower - step * stride];
            words[lower - step * stride] |= old[lower];
        }
    }
    free(old);
}
