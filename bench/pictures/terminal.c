#include <sys/ioctl.h>
#include <unistd.h>

#include "bench/pictures/pictures.h"

void draw_on_terminal(const Maze *maze, const Route *route) {
    const Grid *grid = &maze->grid;
    struct winsize size;
    if (maze_is_network(maze) || ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0)
        return;
    const uint32_t columns = size.ws_col ? size.ws_col : 80;
    if (grid->width > columns || grid->height > 100)
        return;
    char *cells = ALLOCATE(char, grid_area(grid));
    for (uint32_t i = 0; i < grid_area(grid); i++)
        cells[i] = grid_is_open(grid, (Point){i % grid->width, i / grid->width}) ? ' ' : '#';
    Point at = route ? route->start : maze->ends.goal;
    for (uint64_t i = 0; route && i < route->steps; at = point_step(at, route->headings[i++]))
        cells[at.y * grid->width + at.x] = '.';
    cells[maze->ends.start.y * grid->width + maze->ends.start.x] = 'S';
    cells[at.y * grid->width + at.x] = 'G';
    const bool has_colour = !getenv("NO_COLOR");
    const int repeats =
        2 * grid->width <= columns ? 2 : 1; /* characters are twice as tall as wide */
    for (uint32_t i = 0; i < grid_area(grid); i++) {
        const char *colour = cells[i] == '#' ? "\033[2;7m" : cells[i] == ' ' ? "" : "\033[1;97;41m";
        printf("%s%.*s%s%s", has_colour ? colour : "", repeats, (char[]){cells[i], cells[i]},
               has_colour ? "\033[0m" : "", (i + 1) % grid->width ? "" : "\n");
    }
    free(cells);
}
