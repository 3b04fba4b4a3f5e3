// The second source of Entry.cpp.
#include <cstddef>
#include <vector>

std::vector<int> steps_to(const std::vector<char> &cells, int width, int goal) {
    std::vector<int> steps(cells.size(), -1), queue{goal};
    steps[goal] = 0;
    for (size_t i = 0; i < queue.size(); i++)
        for (const int next : {queue[i] - 1, queue[i] + 1, queue[i] - width, queue[i] + width})
            if (cells[next] == '.' && steps[next] < 0) {
                steps[next] = steps[queue[i]] + 1;
                queue.push_back(next);
            }
    return steps;
}
