#include "maze/drawing.h"

#include <stdio.h>

void drawing_describe_walls(Drawing *drawing, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(drawing->walls, sizeof drawing->walls, format, arguments);
    va_end(arguments);
}

void drawing_free(Drawing *drawing) {
    maze_free(&drawing->maze);
    grid_free(&drawing->line.ink);
}
