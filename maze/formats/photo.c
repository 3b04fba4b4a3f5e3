/* BMP, JPEG and GIF, read with stb_image. It pads a short file with zeros, so we check. */
#include "maze/formats/photo.h"

#include <libexif/exif-data.h>
#include <limits.h>
#include <stb_image.h>
#include <string.h>

#include "core/error.h"
#include "core/usage.h"

static uint32_t little_endian_at(Bytes bytes, size_t offset) {
    uint32_t value = 0;
    if (offset + sizeof value <= bytes.count)
        memcpy(&value, bytes.at + offset, sizeof value);
    return value;
}

enum {
    BMP_PIXELS_AT = 10,
    BMP_HEADER_SIZE_AT = 14,
    BMP_DEPTH_AT = 28,
    BMP_COMPRESSION_AT = 30,
    BMP_OLD_HEADER = 12
};

static bool is_bmp(Bytes bytes) {
    return bytes_start_with(bytes, "BM") && little_endian_at(bytes, BMP_HEADER_SIZE_AT) < 256;
}

static bool is_jpeg(Bytes bytes) {
    return bytes_start_with(bytes, "\xff\xd8\xff");
}

static bool is_gif(Bytes bytes) {
    return bytes_start_with(bytes, "GIF8");
}

static bool recognises(Bytes bytes, const char *path) {
    (void)path;
    return is_bmp(bytes) || is_jpeg(bytes) || is_gif(bytes);
}

/* Steps over the segments before the first scan, since a thumbnail in one has markers of its own.
 */
static bool jpeg_has_its_end(Bytes bytes) {
    const uint8_t *data = (const uint8_t *)bytes.at, start_of_scan = 0xda;
    size_t at = 2;
    while (at + 4 <= bytes.count && !(data[at] == 0xff && data[at + 1] == start_of_scan))
        at += data[at] != 0xff || data[at + 1] == 0xff ? 1 : 2 + (data[at + 2] << 8 | data[at + 3]);
    return at < bytes.count && memmem(data + at, bytes.count - at, "\xff\xd9", 2);
}

static bool is_whole(Bytes bytes, double width, double height) {
    if (is_bmp(bytes)) {
        const uint32_t depth = little_endian_at(bytes, BMP_DEPTH_AT) & 0xffff;
        const double row_bytes = 4 * (double)divide_up((uint64_t)width * depth, 32);
        return little_endian_at(bytes, BMP_PIXELS_AT) + row_bytes * height <=
               (double)bytes.count + 3;
    }
    const double most_pixels_per_byte = 4096;
    if (width * height > most_pixels_per_byte * (double)bytes.count)
        return false;
    const size_t tail = lesser_of(bytes.count, 16);
    return is_jpeg(bytes) ? jpeg_has_its_end(bytes)
                          : !is_gif(bytes) || memmem(bytes.at + bytes.count - tail, tail, "\0;", 2);
}

/* How to find, in the pixels as they are stored, a pixel of the picture as it is shown. */
typedef struct {
    bool swaps_axes, flips_x, flips_y;
} Orientation;

static Orientation orientation_of(Bytes bytes) {
    ExifData *exif = is_jpeg(bytes) ? exif_data_new_from_data((const uint8_t *)bytes.at,
                                                              lesser_of(bytes.count, UINT_MAX))
                                    : nullptr;
    const ExifEntry *entry =
        exif ? exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
    const unsigned code = entry && entry->format == EXIF_FORMAT_SHORT && entry->size >= 2
                              ? exif_get_short(entry->data, exif_data_get_byte_order(exif))
                              : 1;
    exif_data_unref(exif);
    return (Orientation){code >= 5 && code <= 8, code == 2 || code == 3 || code == 7 || code == 8,
                         code == 3 || code == 4 || code == 6 || code == 7};
}

typedef struct {
    uint8_t *pixels;
    int width, height, channels;
} Stored;

static const uint8_t *shown_row(Stored stored, Orientation turn, PixelRun run, uint8_t *spare) {
    if (!turn.swaps_axes && !turn.flips_x && !turn.flips_y)
        return stored.pixels + (size_t)run.y * stored.width * stored.channels;
    for (size_t i = 0; i < run.count; i++) {
        const size_t x = turn.swaps_axes ? run.y : i, y = turn.swaps_axes ? i : run.y,
                     index = (turn.flips_y ? stored.height - 1 - y : y) * stored.width +
                             (turn.flips_x ? stored.width - 1 - x : x);
        memcpy(spare + i * stored.channels, stored.pixels + index * stored.channels,
               stored.channels);
    }
    return spare;
}

static bool hand_over(Stored stored, Orientation turn, PixelSink *sink) {
    const uint32_t width = turn.swaps_axes ? stored.height : stored.width,
                   height = turn.swaps_axes ? stored.width : stored.height;
    uint8_t *spare = ALLOCATE(uint8_t, (size_t)width *stored.channels);
    bool has_started;
    do {
        has_started = sink->start(sink, width, height);
        for (PixelRun run = {0, 0, 1, width, stored.channels, nullptr};
             has_started && run.y < height; run.y++) {
            run.samples = shown_row(stored, turn, run, spare);
            if (!sink->take(sink, run))
                break;
        }
    } while (has_started && sink->wants_again(sink));
    free(spare);
    return has_started;
}

bool photo_decode(Bytes bytes, PixelSink *sink) {
    const char *kind = is_bmp(bytes)    ? "BMP"
                       : is_jpeg(bytes) ? "JPEG"
                       : is_gif(bytes)  ? "GIF"
                                        : "picture";
    const uint32_t compression = little_endian_at(bytes, BMP_COMPRESSION_AT);
    if (is_bmp(bytes) && (compression == 1 || compression == 2))
        return FAIL(
            "run-length (RLE) BMP is not supported; save it as PNG or as an uncompressed BMP");
    const uint8_t *data = (const uint8_t *)bytes.at;
    const int size = (int)lesser_of(bytes.count, INT_MAX);
    Stored stored;
    if (!stbi_info_from_memory(data, size, &stored.width, &stored.height, &stored.channels))
        return FAIL("the %s is damaged, or of a kind that is not supported", kind);
    if (!is_whole(bytes, stored.width, abs(stored.height)))
        return FAIL("the %s is cut short: its header promises more pixels than the file holds",
                    kind);
    if (!usage_require(9.0 * stored.width * abs(stored.height), "decoding the picture"))
        return false;
    stored.pixels =
        stbi_load_from_memory(data, size, &stored.width, &stored.height, &stored.channels, 0);
    if (!stored.pixels)
        return FAIL("the %s cannot be decoded: %s", kind, stbi_failure_reason());
    const bool done = hand_over(stored, orientation_of(bytes), sink);
    stbi_image_free(stored.pixels);
    return done;
}

/* stb_image loses colours from the palette of an OS/2 BMP, so it is given the same picture with the
 * header of Windows, whose sides and colours take four bytes each. */
static Bytes with_windows_header(Bytes old) {
    enum { OLD_PALETTE_AT = 26, PALETTE_AT = 54 };
    const uint32_t pixels_at = lesser_of(
                       greater_of(little_endian_at(old, BMP_PIXELS_AT), OLD_PALETTE_AT), old.count),
                   colours = lesser_of((pixels_at - OLD_PALETTE_AT) / 3, 256),
                   sides = little_endian_at(old, 18);
    const uint32_t fields[] = {PALETTE_AT + 4 * colours, 40, sides & 0xffff, sides >> 16,
                               little_endian_at(old, 22)};
    Bytes bytes = {nullptr, fields[0] + old.count - pixels_at};
    bytes.at = memcpy(ALLOCATE_ZEROED(char, bytes.count + 1), "BM", 2);
    memcpy(bytes.at + BMP_PIXELS_AT, fields, sizeof fields);
    for (size_t i = 0; i < colours; i++)
        memcpy(bytes.at + PALETTE_AT + 4 * i, old.at + OLD_PALETTE_AT + 3 * i, 3);
    memcpy(bytes.at + fields[0], old.at + pixels_at, old.count - pixels_at);
    return bytes;
}

static bool decode(Bytes bytes, PixelSink *sink) {
    if (!is_bmp(bytes) || little_endian_at(bytes, BMP_HEADER_SIZE_AT) != BMP_OLD_HEADER ||
        bytes.count < BMP_DEPTH_AT)
        return photo_decode(bytes, sink);
    const Bytes newer = with_windows_header(bytes);
    const bool done = photo_decode(newer, sink);
    free(newer.at);
    return done;
}

static bool read_photo(Bytes bytes, const ReadOptions *options, Drawing *drawing) {
    return colours_to_drawing(decode, bytes, options, is_jpeg(bytes), drawing);
}

const MazeFormat photo_format = {
    .page = PAGE_PICTURE, .recognises = recognises, .read = read_photo, .decode = decode};
