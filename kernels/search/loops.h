/* The loops that unit.c compiles round each queue. Valid C17 and C++17. */
#pragma once

#include "kernels/search/batched/frontier.h"
#include "kernels/search/textbook/textbook.h"

struct SearchLoops {
    void (*advance)(Frontier *frontier, size_t budget);
    void (*textbook_dijkstra)(Textbook *search, uint32_t start, uint32_t goal);
    void (*textbook_astar)(Textbook *search, uint32_t start, uint32_t goal);
};
