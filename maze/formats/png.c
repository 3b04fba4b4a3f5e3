/* PNG of every kind, read with libpng. One bit a pixel goes straight into the grid, by
 * png_bits.c. */
#include <png.h>
#include <string.h>

#include "core/error.h"
#include "maze/formats/colours.h"
#include "maze/formats/png_bits.h"
#include "maze/formats/png_writer.h"

typedef struct {
    Span rest;
    png_structp png;
    png_infop info;
    uint8_t *row;
    uint32_t width, height;
} PngReader;

static void on_error(png_structp png, png_const_charp message) {
    error_set("the PNG is damaged: %s", message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

static void read_bytes(png_structp png, png_bytep out, size_t count) {
    PngReader *reader = png_get_io_ptr(png);
    if (count > span_length(reader->rest))
        png_error(png, "it is cut short");
    memcpy(out, reader->rest.at, count);
    reader->rest.at += count;
}

static void read_header(PngReader *reader) {
    const uint64_t best_deflate_ratio = 1032;
    png_set_read_fn(reader->png, reader, read_bytes);
    png_set_user_limits(reader->png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
#ifdef PNG_IGNORE_ADLER32 /* from 1.6.43 on, only a libpng that was built to allow it has this */
    /* Each chunk's CRC covers the same data. */
    png_set_option(reader->png, PNG_IGNORE_ADLER32, PNG_OPTION_ON);
#endif
    png_read_info(reader->png, reader->info);
    reader->width = png_get_image_width(reader->png, reader->info);
    reader->height = png_get_image_height(reader->png, reader->info);
    if ((double)png_get_rowbytes(reader->png, reader->info) * reader->height >
        (double)(best_deflate_ratio * span_length(reader->rest)))
        png_error(reader->png, "its header promises more pixels than the file holds");
}

static bool with_reader(Bytes bytes, bool (*use)(PngReader *reader, void *context), void *context) {
    PngReader *reader = ALLOCATE_ZEROED(PngReader, 1);
    reader->rest = (Span){bytes.at, bytes.at + bytes.count};
    reader->png = png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, on_error, on_warning);
    reader->info = png_create_info_struct(reader->png);
    volatile bool done = false;
    if (!setjmp(png_jmpbuf(reader->png))) {
        read_header(reader);
        done = use(reader, context);
    }
    png_destroy_read_struct(&reader->png, &reader->info, nullptr);
    free(reader->row);
    free(reader);
    return done;
}

static bool decode_rows(PngReader *reader, void *context) {
    PixelSink *sink = context;
    if (!sink->start(sink, reader->width, reader->height))
        return false;
    png_set_expand(reader->png);
    png_set_scale_16(reader->png);
    png_read_update_info(reader->png, reader->info);
    reader->row = ALLOCATE(uint8_t, png_get_rowbytes(reader->png, reader->info));
    const bool is_interlaced =
        png_get_interlace_type(reader->png, reader->info) != PNG_INTERLACE_NONE;
    for (int pass = 0; pass < (is_interlaced ? PNG_INTERLACE_ADAM7_PASSES : 1); pass++) {
        PixelRun run = {
            0, 0, 1, reader->width, png_get_channels(reader->png, reader->info), reader->row};
        if (is_interlaced)
            run = (PixelRun){PNG_PASS_START_COL(pass),
                             PNG_PASS_START_ROW(pass),
                             PNG_PASS_COL_OFFSET(pass),
                             PNG_PASS_COLS(reader->width, pass),
                             run.channels,
                             run.samples};
        for (; run.count > 0 && run.y < reader->height;
             run.y += is_interlaced ? PNG_PASS_ROW_OFFSET(pass) : 1) {
            png_read_row(reader->png, reader->row, nullptr);
            if (!sink->take(sink, run))
                return true;
        }
    }
    return true;
}

static bool decode(Bytes bytes, PixelSink *sink) {
    do {
        if (!with_reader(bytes, decode_rows, sink))
            return false;
    } while (sink->wants_again(sink));
    return true;
}

typedef struct {
    const ReadOptions *options;
    Grid *grid;
} BitsRequest;

/* Leaves the grid empty unless the picture is two plain colours, one wall and one open. */
static bool read_bits(PngReader *reader, void *context) {
    const BitsRequest *request = context;
    png_colorp palette = (png_color[]){{0, 0, 0}, {255, 255, 255}};
    int colours = 2;
    if (png_get_color_type(reader->png, reader->info) == PNG_COLOR_TYPE_PALETTE)
        png_get_PLTE(reader->png, reader->info, &palette, &colours);
    if (png_get_bit_depth(reader->png, reader->info) != 1 || colours != 2 ||
        png_get_valid(reader->png, reader->info, PNG_INFO_tRNS) ||
        png_get_interlace_type(reader->png, reader->info) != PNG_INTERLACE_NONE)
        return true;
    unsigned zero = pixel_luminance((uint8_t *)&palette[0], 3),
             one = pixel_luminance((uint8_t *)&palette[1], 3);
    unsigned threshold =
        wall_threshold(request->options, lesser_of(zero, one), greater_of(zero, one));
    if ((zero < threshold) == (one < threshold))
        return true;
    /* libpng has read as far as the length and the type of the first IDAT. */
    const Span chunks = {reader->rest.at - 8, reader->rest.end};
    return grid_create(request->grid, reader->width, reader->height) &&
           png_read_bits(chunks, one < threshold ? 0xff : 0, request->grid);
}

static bool read_png(Bytes bytes, const ReadOptions *options, Drawing *drawing) {
    drawing_describe_walls(drawing, "the %s of its two colours",
                           options->invert ? "lighter" : "darker");
    return with_reader(bytes, read_bits, &(BitsRequest){options, &drawing->maze.grid}) &&
           (drawing->maze.grid.words || colours_to_drawing(decode, bytes, options, false, drawing));
}

static bool recognises(Bytes bytes, const char *path) {
    (void)path;
    return bytes_start_with(bytes, "\x89PNG");
}

static bool has_only_black_and_white(PngReader *reader, void *context) {
    (void)context;
    png_colorp palette = nullptr;
    int colours = 0;
    png_get_PLTE(reader->png, reader->info, &palette, &colours);
    bool is_plain = png_get_bit_depth(reader->png, reader->info) == 1 &&
                    !png_get_valid(reader->png, reader->info, PNG_INFO_tRNS);
    for (int i = 0; i < colours; i++)
        is_plain &= pixel_luminance((uint8_t *)&palette[i], 3) % 255 == 0;
    return is_plain;
}

bool png_is_black_and_white(Bytes bytes) {
    return recognises(bytes, "") && with_reader(bytes, has_only_black_and_white, nullptr);
}

static void mirror_row(void *context, uint32_t y, uint8_t *out) {
    const GridRows *rows = context;
    grid_mirror_bytes(out, (const uint8_t *)rows->row(rows->source, y), divide_up(rows->width, 8),
                      0);
}

static void write_png(FILE *stream, const GridRows *rows, const Grid *water) {
    (void)water;
    png_write(stream, (PngImage){.width = rows->width,
                                 .height = rows->height,
                                 .bits_per_pixel = 1,
                                 .fill_row = mirror_row,
                                 .context = (void *)rows,
                                 .fills_in_order = true,
                                 .threads = rows->threads});
}

const MazeFormat png_format = {.ending = ".png",
                               .page = PAGE_PICTURE,
                               .recognises = recognises,
                               .read = read_png,
                               .decode = decode,
                               .write = write_png};
