/* Netpbm: the bitmap (P1 and P4), in which 1 is black and so is wall; and the greymap and the
 * pixmap (P2, P3, P5 and P6), which go to stb_image. */
#include <ctype.h>

#include "core/error.h"
#include "core/usage.h"
#include "maze/formats/photo.h"

static bool is_of_kind(Bytes bytes, const char *kinds) {
    Span text = lines_of(bytes).rest;
    return span_length(text) > 2 && text.at[0] == 'P' && text.at[1] && strchr(kinds, text.at[1]) &&
           (isspace((uint8_t)text.at[2]) || text.at[2] == '#');
}

static bool is_bitmap(Bytes bytes, const char *path) {
    (void)path;
    return is_of_kind(bytes, "14");
}

static bool is_greymap(Bytes bytes, const char *path) {
    (void)path;
    return is_of_kind(bytes, "2356");
}

static void skip_comment(Span *text) {
    while (text->at < text->end && *text->at != '\n' && *text->at != '\r')
        text->at++;
}

static void skip_filler(Span *text) {
    while (text->at < text->end && (isspace((uint8_t)*text->at) || *text->at == '#'))
        if (*text->at++ == '#')
            skip_comment(text);
}

static bool take_number(Span *text, const char *what, uint64_t least, uint64_t most,
                        uint64_t *number) {
    skip_filler(text);
    Span word = {text->at, text->at};
    while (word.end < text->end && !isspace((uint8_t)*word.end) && *word.end != '#')
        word.end++;
    text->at = word.end;
    return parse_whole(word, what, least, most, number);
}

typedef struct {
    char kind;
    uint64_t width, height, most_sample;
    uint64_t row_samples, row_bytes; /* the least, if it is plain */
    Span pixels;
} Header;

static bool read_header(Bytes bytes, Header *header) {
    Span text = lines_of(bytes).rest;
    const char kind = text.at[1];
    *header = (Header){kind, .most_sample = 1};
    text.at += 2;
    if (!take_number(&text, "the width", 1, GRID_LONGEST_SIDE, &header->width) ||
        !take_number(&text, "the height", 1, GRID_LONGEST_SIDE, &header->height) ||
        (kind != '1' && kind != '4' &&
         !take_number(&text, "the largest value", 1, 65535, &header->most_sample)))
        return false;
    if (*text.at == '#')
        skip_comment(&text);
    header->row_samples = header->width * (kind == '3' || kind == '6' ? 3 : 1);
    header->row_bytes =
        kind == '4' ? divide_up(header->width, 8)
                    : header->row_samples * (kind > '4' && header->most_sample > 255 ? 2 : 1);
    const uint64_t least = header->row_bytes * header->height;
    if (span_length(text) < 1 + least)
        return FAIL(
            "the picture is cut short: its header promises more pixels than the file holds");
    const bool ends_in_crlf =
        text.at[0] == '\r' && text.at[1] == '\n' && span_length(text) == 2 + least;
    header->pixels = (Span){text.at + 1 + ends_in_crlf, text.end};
    return true;
}

static bool read_plain(Span text, Grid *grid) {
    for (uint32_t y = 0; y < grid->height; y++)
        for (uint32_t x = 0; x < grid->width; x++, text.at++) {
            if ((*text.at | 1) != '1')
                skip_filler(&text);
            if (text.at == text.end)
                return FAIL("the PBM is cut short in row %u", y);
            if ((*text.at | 1) != '1')
                return FAIL("pixel %u,%u of the PBM is neither 0 nor 1", x, y);
            grid_row(grid, y)[x / 64] |= (uint64_t)(*text.at == '0') << x % 64;
        }
    return true;
}

static bool read_pbm(Bytes bytes, const ReadOptions *options, Drawing *drawing) {
    Grid *grid = &drawing->maze.grid;
    Header header;
    if (!read_header(bytes, &header) || !grid_create(grid, header.width, header.height))
        return false;
    drawing_describe_walls(drawing, options->invert ? "white" : "black");
    if (header.kind == '1')
        return read_plain(header.pixels, grid);
    for (uint32_t y = 0; y < grid->height; y++) {
        grid_mirror_bytes((uint8_t *)grid_row(grid, y),
                          (const uint8_t *)header.pixels.at + y * header.row_bytes,
                          header.row_bytes, 0xff);
        grid_clear_guard_bits(grid, y);
    }
    return true;
}

static bool scale_samples(Header header, uint8_t *out) {
    Span *text = &header.pixels;
    for (uint64_t i = 0; i < header.row_samples * header.height; i++) {
        uint64_t sample = 0;
        if (header.kind < '4' && span_length(span_trimmed(*text)) == 0)
            return FAIL("the picture is cut short");
        if (header.kind < '4' &&
            !take_number(text, "a pixel's value", 0, header.most_sample, &sample))
            return false;
        for (int byte = 0; header.kind > '4' && byte <= (header.most_sample > 255); byte++)
            sample = sample << 8 | (uint8_t)*text->at++;
        out[i] = (255 * lesser_of(sample, header.most_sample) + header.most_sample / 2) /
                 header.most_sample;
    }
    return true;
}

/* stb_image reads only raw samples of one byte, and does not scale them, so it is given those. */
static bool decode(Bytes bytes, PixelSink *sink) {
    enum { HEADER_BYTES = 32 };
    Header header;
    if (!read_header(bytes, &header) ||
        !usage_require((double)(header.row_samples * header.height), "decoding the picture"))
        return false;
    Bytes raw = {ALLOCATE(char, HEADER_BYTES + header.row_samples * header.height), 0};
    const int start =
        snprintf(raw.at, HEADER_BYTES, "P%d %u %u 255\n", header.row_samples > header.width ? 6 : 5,
                 (unsigned)header.width, (unsigned)header.height);
    raw.count = start + header.row_samples * header.height;
    const bool done =
        scale_samples(header, (uint8_t *)raw.at + start) && photo_decode(raw, "picture", sink);
    free(raw.at);
    return done;
}

static bool read_greymap(Bytes bytes, const ReadOptions *options, Drawing *drawing) {
    return colours_to_drawing(decode, bytes, options, false, drawing);
}

const MazeFormat greymap_format = {
    .page = PAGE_PICTURE, .recognises = is_greymap, .read = read_greymap, .decode = decode};

static void write_pbm(FILE *stream, const GridRows *rows, const Grid *water) {
    (void)water;
    const size_t row_bytes = divide_up(rows->width, 8);
    uint8_t *row = ALLOCATE(uint8_t, row_bytes);
    fprintf(stream, "P4\n%u %u\n", rows->width, rows->height);
    for (uint32_t y = 0; y < rows->height && !ferror(stream); y++) {
        grid_mirror_bytes(row, (const uint8_t *)rows->row(rows->source, y), row_bytes, 0xff);
        fwrite(row, 1, row_bytes, stream);
    }
    free(row);
}

const MazeFormat pbm_format = {.ending = ".pbm",
                               .page = PAGE_PICTURE,
                               .recognises = is_bitmap,
                               .read = read_pbm,
                               .write = write_pbm};
