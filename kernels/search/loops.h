/* The loops that loops_unit.c compiles round each queue. Valid C23 and C++23. */
#pragma once

#include "kernels/search/batched/frontier.h"
#include "kernels/search/textbook/textbook.h"

typedef struct MazebenchSearchLoops {
    void (*advance)(Frontier *frontier, size_t budget);
    void (*textbook_dijkstra)(Textbook *search, const Terminal *start, uint32_t last);
    void (*textbook_astar)(Textbook *search, const Terminal *start, uint32_t last);
} SearchLoops;
