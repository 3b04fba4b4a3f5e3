/* Pictures of how a search works. Each runs the real kernel again, untimed, and watches it. */
#pragma once

#include "bench/pictures/canvas.h"
#include "kernels/search/searcher.h"

typedef struct {
    const Searcher *searcher;
    Query query;
    const Answer *answer;
    Route route;
} Solution;

void watch_search(const Solution *solution, void (*on_event)(void *context, SearchEvent event),
                  void *context);

/* Shades each settled node, and each corridor between two of them, by when the search got there. */
void shade_explored(Canvas *canvas, const Solution *solution);

/* Does nothing unless standard output is a terminal that the maze fits. */
void draw_on_terminal(const Maze *maze, const Route *route);
