#include "maze/formats/formats.h"

#include "core/error.h"

static const MazeFormat *const formats[] = {
    &png_format, &bmp_format,    &photo_format,         &pbm_format,       &greymap_format,
    &map_format, &dimacs_format, &matrix_market_format, &edge_list_format, &text_maze_format};

#define AS_PICTURE "save it as PNG"
#define AS_TEXT "save it as text or CSV"

/* Each is known by a mark within its first bytes, or by its ending. */
static const struct {
    const char *name, *advice, *mark;
    size_t within;
    const char *ending;
} unread[] = {
    {"SVG", AS_PICTURE, "<svg", .within = 2048},
    {"XML or HTML", AS_PICTURE, "<?xml", .within = 8},
    {"XML or HTML", AS_PICTURE, "<!DOCTYPE", .within = 12},
    {"a NumPy array", AS_TEXT, "\x93NUMPY", .within = 6},
    {"a ZIP archive, such as a NumPy .npz or a spreadsheet", AS_TEXT, "PK\3\4", .within = 4},
    {"PDF", AS_PICTURE, "%PDF-", .within = 5},
    {"WebP", AS_PICTURE, "WEBPVP8", .within = 15},
    {"TIFF", AS_PICTURE, "II*", .within = 3, .ending = ".tif"},
    {"TIFF", AS_PICTURE, .ending = ".tiff"},
    {"HEIF, AVIF or a video", AS_PICTURE, "ftyp", .within = 8},
    {"PAM", AS_PICTURE, "P7\nWIDTH", .within = 8},
    {"a METIS graph", "save it as an edge list", .ending = ".graph"},
    {"a METIS graph", "save it as an edge list", .ending = ".metis"},
};

static bool check_is_read(Bytes bytes, const char *path) {
    for (size_t i = 0; i < COUNT_OF(unread); i++) {
        const char *mark = unread[i].mark, *ending = unread[i].ending;
        if ((mark &&
             memmem(bytes.at, lesser_of(bytes.count, unread[i].within), mark, strlen(mark))) ||
            (ending && path_has_ending(path, ending)))
            return FAIL("this is %s, which is not read; %s", unread[i].name, unread[i].advice);
    }
    return true;
}

const MazeFormat *format_of_content(Bytes bytes, const char *path) {
    const MazeFormat *const *format = formats;
    while ((*format)->recognises && !(*format)->recognises(bytes, path))
        format++;
    const bool has_no_signature = *format == &edge_list_format || *format == &text_maze_format;
    return !has_no_signature || check_is_read(bytes, path) ? *format : nullptr;
}

const MazeFormat *format_of_ending(const char *path) {
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (formats[i]->ending && path_has_ending(path, formats[i]->ending) && !path_is_gzip(path))
            return formats[i];
    error_set("%s: the name must end in one of", path);
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (formats[i]->ending)
            error_set("%s %s", error_message(), formats[i]->ending);
    return nullptr;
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
    for (unsigned i = 0; i < 256 * 8; i++)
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
