// An entry to the Grid-based Path Planning Competition, called as the start kit's own main() calls
// it.
//
// Parameters: SEARCH_FILE, the entry's source as a string; SEARCH_SYMBOL, the name to export.
#include SEARCH_FILE // NOLINT(bugprone-suspicious-include)

#include <string>
#include <vector>

#include "bench/plugins/entry.h"

#ifndef SEARCH_EXACT
#define SEARCH_EXACT 0
#endif

namespace mazebench_entry {
namespace {

// Over the years the kit has passed a file's name as either.
struct FileName : std::string {
    operator const char *() const {
        return c_str();
    }
};

// An entry may keep a reference to any of these.
std::vector<bool> cells;
int columns, rows;
FileName file_name;
void *prepared;
std::vector<xyLoc> waypoints;

const char *name() {
    static const std::string own = GetName();
    return own.c_str();
}

void take_map(const uint64_t *words, size_t stride, int across, int down) {
    columns = across;
    rows = down;
    cells.reserve(static_cast<size_t>(across) * down);
    for (int y = 0; y < down; y++, words += stride)
        for (int x = 0; x < across; x++)
            cells.push_back(words[x / 64] >> x % 64 & 1);
}

void preprocess(const char *file) {
    file_name.assign(file);
    PreprocessMap(cells, columns, rows, file_name);
}

void prepare(const char *file) {
    file_name.assign(file);
    prepared = PrepareForSearch(cells, columns, rows, file_name);
}

size_t find_path(int start_x, int start_y, int goal_x, int goal_y) {
    xyLoc start, goal;
    start.x = start_x;
    start.y = start_y;
    goal.x = goal_x;
    goal.y = goal_y;
    waypoints.clear();
    while (!GetPath(prepared, start, goal, waypoints))
        continue;
    return waypoints.size();
}

void waypoint(size_t index, int *x, int *y) {
    *x = waypoints[index].x;
    *y = waypoints[index].y;
}

} // namespace

extern "C" __attribute__((visibility("default"))) const MazebenchEntry SEARCH_SYMBOL = {
    SEARCH_EXACT, name, take_map, preprocess, prepare, find_path, waypoint};

} // namespace mazebench_entry
