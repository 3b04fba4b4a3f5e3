// A competition entry with their usual habits: globals that are filled once, an index in a file,
// chatter, a second source, and a path that comes a piece at a time. It never steps diagonally.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <string>
#include <vector>

struct xyLoc {
    int16_t x, y;
};

std::vector<int> steps_to(const std::vector<char> &cells, int width, int goal);

static std::vector<char> cells; // with a frame of wall
static int width;

void PreprocessMap(const std::vector<bool> &bits, int across, int down, const std::string &file) {
    std::puts("preprocessing");
    cells.assign(static_cast<size_t>(across + 2) * (down + 2), '#');
    for (int i = 0; i < across * down; i++)
        cells[(i / across + 1) * (across + 2) + i % across + 1] = bits[i] ? '.' : '#';
    std::ofstream(file).write(cells.data(), static_cast<std::streamsize>(cells.size()));
}

void *PrepareForSearch(const std::vector<bool> & /*bits*/, int across, int /*down*/,
                       const std::string &file) {
    if (!cells.empty())
        std::abort();
    std::ifstream in(file);
    for (char cell; in >> cell;)
        cells.push_back(cell);
    width = across + 2;
    return new std::vector<int>;
}

bool GetPath(void *data, xyLoc start, xyLoc goal, std::vector<xyLoc> &path) {
    std::vector<int> &steps = *static_cast<std::vector<int> *>(data);
    const auto cell = [](xyLoc at) { return (at.y + 1) * width + at.x + 1; };
    if (path.empty()) {
        steps = steps_to(cells, width, cell(goal));
        if (steps[cell(start)] <= 0)
            return true;
        path.push_back(start);
    }
    const int at = cell(path.back());
    for (const int next : {at - 1, at + 1, at - width, at + width})
        if (steps[next] == steps[at] - 1) {
            path.push_back(
                {static_cast<int16_t>(next % width - 1), static_cast<int16_t>(next / width - 1)});
            break;
        }
    return steps[at] == 1;
}

std::string GetName() {
    return "rook";
}
