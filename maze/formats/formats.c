#include "maze/formats/formats.h"

#include "core/error.h"

static const MazeFormat *const formats[] = {&png_format, &photo_format,  &pbm_format,
                                            &map_format, &dimacs_format, &text_maze_format};

const MazeFormat *format_of_content(Bytes bytes) {
    const MazeFormat *const *format = formats;
    while ((*format)->recognises && !(*format)->recognises(bytes))
        format++;
    return *format;
}

const MazeFormat *format_of_ending(const char *path) {
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (formats[i]->ending && path_has_ending(path, formats[i]->ending) && !path_is_gzip(path))
            return formats[i];
    error_set("%s: the name must end in one of", path);
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (formats[i]->ending)
            error_set("%s %s", error_message(), formats[i]->ending);
    return NULL;
}

bool format_write(const MazeFormat *format, const char *path, const GridRows *rows,
                  const Grid *water) {
    Output output;
    if (!output_open(&output, path))
        return false;
    format->write(output.stream, rows, water);
    return output_close(&output, true);
}

void write_character_rows(FILE *stream, const GridRows *rows, char wall, char open,
                          const Grid *water) {
    char eights[256][8], *line = ALLOCATE(char, (size_t)rows->width + 8);
    for (unsigned i = 0; i < sizeof eights; i++)
        eights[i / 8][i % 8] = (char)(i / 8 >> i % 8 & 1 ? open : wall);
    for (uint32_t y = 0; y < rows->height && !ferror(stream); y++) {
        const uint8_t *bits = (const uint8_t *)rows->row(rows->source, y);
        for (size_t x = 0; x < rows->width; x += 8)
            __builtin_memcpy(line + x, eights[bits[x / 8]], 8);
        for (uint32_t x = 0; water && water->words && x < rows->width; x++)
            if (grid_is_open(water, (Point){x, y}))
                line[x] = 'W';
        line[rows->width] = '\n';
        fwrite(line, 1, (size_t)rows->width + 1, stream);
    }
    free(line);
}
