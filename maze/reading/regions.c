#include "maze/reading/regions.h"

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

size_t grid_list_runs(const Grid *grid, uint32_t y, bool open, uint32_t *bounds) {
    size_t count = 0;
    for (uint64_t word = 0, last = 0; word < grid->stride; word++) {
        const uint64_t bits = (grid_row(grid, y)[word] ^ (open ? 0 : UINT64_MAX)) &
                              bitmap_word_below(grid->width - 64 * word);
        for (uint64_t changes = bits ^ (bits << 1 | last); changes; changes &= changes - 1)
            bounds[count++] = 64 * word + __builtin_ctzll(changes);
        last = bits >> 63;
    }
    return count;
}

Regions regions_find(const Grid *grid, bool open, bool by_corners) {
    Regions found = {};
    LIST_RESERVE(found.regions, 1);
    LIST_RESERVE(found.runs, 1);
    uint32_t *bounds = ALLOCATE(uint32_t, (size_t)grid->width + 1);
    for (size_t y = 0, above = 0; y < grid->height; y++) {
        const size_t row_start = found.runs.count;
        for (size_t i = 0, count = grid_list_runs(grid, y, open, bounds); i < count; i += 2) {
            const uint32_t begin = bounds[i], end = bounds[i + 1];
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
    free(bounds);
    number_regions(&found);
    return found;
}

void regions_free(Regions *regions) {
    free(regions->runs.at);
    free(regions->regions.at);
}

static size_t region_at(const Regions *regions, Point at) {
    for (const Run *run = regions->runs.at; run < regions->runs.at + regions->runs.count; run++)
        if (run->y == at.y && run->begin <= at.x && at.x < run->end)
            return run->region;
    return SIZE_MAX;
}

bool grid_joins(const Grid *grid, Point a, Point b) {
    Regions found = regions_find(grid, true, false);
    const bool joins = region_at(&found, a) == region_at(&found, b);
    regions_free(&found);
    return joins;
}

void regions_fill_dropped(const Regions *regions, Grid *grid, bool open) {
    for (size_t i = 0; i < regions->runs.count; i++) {
        const Run *run = &regions->runs.at[i];
        if (!regions->regions.at[run->region].is_kept)
            grid_fill_run(grid, run->y, run->begin, run->end, open);
    }
}

uint64_t grid_bits_from(const Grid *grid, uint32_t y, int64_t x) {
    const int64_t word = x >> 6, stride = (int64_t)grid->stride;
    const uint64_t *row = grid_row(grid, y), low = word >= 0 && word < stride ? row[word] : 0,
                   high = word >= -1 && word + 1 < stride ? row[word + 1] : 0;
    return low >> (x & 63) | high << 1 << (63 - (x & 63));
}

/* Each pass may reach one further than all before it, and leave no gap. */
void grid_spread_open(Grid *grid, uint32_t reach) {
    const size_t stride = grid->stride;
    uint64_t *old = ALLOCATE(uint64_t, grid_index_count(grid) / 64);
    for (uint32_t done = 0, step; done < reach; done += step) {
        step = lesser_of(done + 1, reach - done);
        for (uint32_t y = 0; y < grid->height; y++) {
            for (int64_t word = 0; word < (int64_t)stride; word++)
                old[word] = grid_row(grid, y)[word] | grid_bits_from(grid, y, 64 * word - step) |
                            grid_bits_from(grid, y, 64 * word + step);
            memcpy(grid_row(grid, y), old, stride * sizeof *old);
            grid_clear_guard_bits(grid, y);
        }
        memcpy(old, grid_row(grid, 0), grid->height * stride * sizeof *old);
        uint64_t *words = grid_row(grid, 0);
        for (size_t lower = step * stride; lower < grid->height * stride; lower++) {
            words[lower] |= old[lower - step * stride];
            words[lower - step * stride] |= old[lower];
        }
    }
    free(old);
}

Box grid_bounds_in_rows(const Grid *grid, bool open, uint32_t top, uint32_t bottom) {
    Box box = {grid->width, grid->height, 0, 0};
    for (uint32_t y = top; y < bottom; y++) {
        uint32_t first = grid_find_in_row(grid, y, 0, open), end = grid->width;
        if (first == grid->width)
            continue;
        while (end > box.right && grid_is_open(grid, (Point){end - 1, y}) != open)
            end--;
        box = box_union(box, (Box){first, y, end, y + 1});
    }
    return box.right > 0 ? box : (Box){0, 0, grid->width, grid->height};
}

Box grid_bounds(const Grid *grid, bool open) {
    return grid_bounds_in_rows(grid, open, 0, grid->height);
}

void grid_fill_outside(Grid *grid, Box box, bool open) {
    for (uint32_t y = 0; y < grid->height; y++) {
        grid_fill_run(grid, y, 0, y >= box.top && y < box.bottom ? box.left : grid->width, open);
        grid_fill_run(grid, y, box.right, grid->width, open);
    }
}
