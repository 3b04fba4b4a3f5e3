/* BMP. A picture with a palette, as most mazes are, is read here a row at a time, since stb_image
 * would hold three bytes for each of its pixels. stb_image reads the other kinds. */
#include "core/error.h"
#include "maze/formats/photo.h"

enum { FILE_HEADER_BYTES = 14, OS2_HEADER_BYTES = 12 };
enum { UNCOMPRESSED, RLE8, RLE4 };

typedef struct {
    int32_t width;
    int64_t height;
    bool is_top_down;
    uint32_t depth, compression;
    uint64_t palette_at, colour_bytes, pixels_at, row_bytes;
} Header;

static uint32_t field_at(Bytes bytes, size_t offset, size_t size) {
    uint32_t value = 0;
    if (offset + size <= bytes.count)
        memcpy(&value, bytes.at + offset, size);
    return value;
}

/* After the file's own header come a size, the width, the height, a 1, and the bits of a pixel. */
static Header header_of(Bytes bytes) {
    const uint32_t size = field_at(bytes, FILE_HEADER_BYTES, 4);
    const bool is_os2 = size == OS2_HEADER_BYTES;
    const size_t side_bytes = is_os2 ? 2 : 4, width_at = FILE_HEADER_BYTES + 4,
                 depth_at = width_at + 2 * side_bytes + 2;
    const int32_t height = (int32_t)field_at(bytes, width_at + side_bytes, side_bytes);
    Header header = {.width = (int32_t)field_at(bytes, width_at, side_bytes),
                     .height = llabs(height),
                     .is_top_down = height < 0,
                     .depth = field_at(bytes, depth_at, 2),
                     .compression = is_os2 ? UNCOMPRESSED : field_at(bytes, depth_at + 2, 4),
                     .palette_at = FILE_HEADER_BYTES + size,
                     .colour_bytes = is_os2 ? 3 : 4,
                     .pixels_at = field_at(bytes, FILE_HEADER_BYTES - 4, 4)};
    header.row_bytes = 4 * divide_up((uint64_t)header.width * header.depth, 32);
    return header;
}

static uint64_t unpadded_row_bytes(const Header *header) {
    return divide_up((uint64_t)header->width * header->depth, 8);
}

static bool check_header(const Header *header, Bytes bytes) {
    if (header->compression == RLE8 || header->compression == RLE4)
        return FAIL(
            "run-length (RLE) BMP is not supported; save it as PNG or as an uncompressed BMP");
    if (header->width <= 0 || header->height == 0 || header->pixels_at < header->palette_at)
        return FAIL("the BMP is damaged, or of a kind that is not supported");
    const double before_last_row =
        (double)header->pixels_at + (double)header->row_bytes * (double)(header->height - 1);
    return before_last_row + (double)unpadded_row_bytes(header) <= (double)bytes.count ||
           FAIL("the BMP is cut short: its header promises more pixels than the file holds");
}

/* The pixels that each value of a byte stands for: in grey, unless the palette has a colour. */
typedef struct {
    unsigned channels, bytes;
    uint8_t samples[256][8 * 3];
} Expansion;

static void expand_palette(Expansion *expansion, const Header *header, Bytes bytes) {
    const unsigned depth = header->depth;
    const uint64_t colours =
        lesser_of(1 << depth, (header->pixels_at - header->palette_at) / header->colour_bytes);
    uint8_t palette[256][3] = {}; /* blue, green, red */
    unsigned channels = 1;
    for (size_t i = 0; i < colours; i++) {
        memcpy(palette[i], bytes.at + header->palette_at + i * header->colour_bytes, 3);
        if (palette[i][0] != palette[i][1] || palette[i][1] != palette[i][2])
            channels = 3;
    }
    *expansion = (Expansion){channels, .bytes = 8 / depth * channels};
    for (unsigned byte = 0; byte < 256; byte++)
        for (unsigned i = 0; i < expansion->bytes; i++) {
            const uint8_t shifted = byte << i / channels * depth;
            expansion->samples[byte][i] = palette[shifted >> (8 - depth)][2 - i % channels];
        }
}

typedef struct {
    Header header;
    Bytes bytes;
    Expansion expansion;
} Paletted;

/* Each copy is of one size, and the next overwrites what it has to spare. */
static const uint8_t *expanded_row(const void *context, PixelRun run, uint8_t *spare) {
    const Paletted *picture = context;
    const Header *header = &picture->header;
    const uint8_t *packed =
        (const uint8_t *)picture->bytes.at + header->pixels_at +
        header->row_bytes * (header->is_top_down ? run.y : header->height - 1 - run.y);
    const size_t count = unpadded_row_bytes(header), step = picture->expansion.bytes;
    static_assert(sizeof *picture->expansion.samples <= ROW_SLACK_BYTES);
    for (size_t i = 0; i < count; i++)
        memcpy(spare + i * step, picture->expansion.samples[packed[i]],
               sizeof *picture->expansion.samples);
    return spare;
}

static bool decode(Bytes bytes, PixelSink *sink) {
    Paletted picture = {header_of(bytes), .bytes = bytes};
    const Header *header = &picture.header;
    if (!check_header(header, bytes))
        return false;
    if (header->compression != UNCOMPRESSED || header->depth == 0 || 8 % header->depth != 0)
        return photo_decode(bytes, "BMP", sink);
    expand_palette(&picture.expansion, header, bytes);
    return pixels_hand_over((PixelRows){header->width, header->height, picture.expansion.channels,
                                        expanded_row, &picture},
                            sink);
}

static bool recognises(Bytes bytes, const char *path) {
    (void)path;
    return bytes_start_with(bytes, "BM") && field_at(bytes, FILE_HEADER_BYTES, 4) < 256;
}

static bool read_bmp(Bytes bytes, const ReadOptions *options, Drawing *drawing) {
    return colours_to_drawing(decode, bytes, options, false, drawing);
}

const MazeFormat bmp_format = {
    .page = PAGE_PICTURE, .recognises = recognises, .read = read_bmp, .decode = decode};
