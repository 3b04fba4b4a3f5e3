/* BMP, JPEG and GIF, read with stb_image. It pads a short file with zeros, so we check. */
#include <limits.h>
#include <stb_image.h>
#include <string.h>

#include "core/error.h"
#include "core/usage.h"
#include "maze/formats/colours.h"

static uint32_t little_endian_at(Bytes bytes, size_t offset) {
    uint32_t value = 0;
    if (offset + sizeof value <= bytes.count)
        memcpy(&value, bytes.at + offset, sizeof value);
    return value;
}

enum { BMP_PIXELS_AT = 10, BMP_HEADER_SIZE_AT = 14, BMP_COMPRESSION_AT = 30, BMP_OLD_HEADER = 12 };

static bool is_bmp(Bytes bytes) {
    return bytes_start_with(bytes, "BM") && little_endian_at(bytes, BMP_HEADER_SIZE_AT) < 256;
}

static bool is_jpeg(Bytes bytes) {
    return bytes_start_with(bytes, "\xff\xd8\xff");
}

static bool recognises(Bytes bytes) {
    return is_bmp(bytes) || is_jpeg(bytes) || bytes_start_with(bytes, "GIF8");
}

static bool is_whole(Bytes bytes, double width, double height) {
    if (is_bmp(bytes)) {
        uint32_t depth =
            little_endian_at(
                bytes, little_endian_at(bytes, BMP_HEADER_SIZE_AT) == BMP_OLD_HEADER ? 24 : 28) &
            0xffff;
        double row_bytes = 4 * (double)divide_up((uint64_t)width * depth, 32);
        return little_endian_at(bytes, BMP_PIXELS_AT) + row_bytes * height <=
               (double)bytes.count + 3;
    }
    const double most_pixels_per_byte = 4096;
    if (width * height > most_pixels_per_byte * (double)bytes.count)
        return false;
    if (!is_jpeg(bytes))
        return memmem(bytes.at + bytes.count - lesser_of(bytes.count, 16),
                      lesser_of(bytes.count, 16), "\0;", 2);
    /* A thumbnail has its own markers, so look for an end after the last scan. */
    const char *end = bytes.at + bytes.count, *scan = bytes.at;
    for (const char *next; (next = memmem(scan + 1, end - scan - 1, "\xff\xda", 2));)
        scan = next;
    return memmem(scan, end - scan, "\xff\xd9", 2);
}

static bool decode(Bytes bytes, PixelSink *sink) {
    const char *kind = is_bmp(bytes) ? "BMP" : is_jpeg(bytes) ? "JPEG" : "GIF";
    uint32_t compression = little_endian_at(bytes, BMP_COMPRESSION_AT);
    if (is_bmp(bytes) && little_endian_at(bytes, BMP_HEADER_SIZE_AT) > BMP_OLD_HEADER &&
        (compression == 1 || compression == 2))
        return FAIL(
            "run-length (RLE) BMP is not supported; save it as PNG or as an uncompressed BMP");
    const uint8_t *data = (const uint8_t *)bytes.at;
    int width, height, channels, size = (int)lesser_of(bytes.count, INT_MAX);
    if (!stbi_info_from_memory(data, size, &width, &height, &channels))
        return FAIL("the %s is damaged, or of a kind that is not supported", kind);
    height = abs(height);
    if (!is_whole(bytes, width, height))
        return FAIL("the %s is cut short: its header promises more pixels than the file holds",
                    kind);
    if (!usage_require(9.0 * width * height, "decoding the picture") ||
        !sink->start(sink, width, height))
        return false;
    /* A JPEG holds its luminance as a channel of its own. */
    const int asked = is_jpeg(bytes) && !sink->wants_colour;
    uint8_t *pixels = stbi_load_from_memory(data, size, &width, &height, &channels, asked);
    if (!pixels)
        return FAIL("the %s cannot be decoded: %s", kind, stbi_failure_reason());
    channels = asked ? asked : channels;
    do {
        PixelRun run = {0, 0, 1, width, channels, pixels};
        for (; run.y < (uint32_t)height && sink->take(sink, run); run.y++)
            run.samples += (size_t)width * channels;
    } while (sink->wants_again(sink));
    stbi_image_free(pixels);
    return true;
}

static bool read_photo(Bytes bytes, ReadOptions options, Maze *maze) {
    return colours_to_grid(decode, bytes, options, &maze->grid);
}

const MazeFormat photo_format = {
    .is_picture = true, .recognises = recognises, .read = read_photo, .decode = decode};
