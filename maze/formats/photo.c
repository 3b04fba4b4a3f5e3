/* JPEG and GIF, read with stb_image. It pads a short file with zeros, so we check. */
#include "maze/formats/photo.h"

#include <libexif/exif-data.h>
#include <limits.h>
#include <stb_image.h>
#include <string.h>

#include "core/error.h"
#include "core/usage.h"

static bool is_jpeg(Bytes bytes) {
    return bytes_start_with(bytes, "\xff\xd8\xff");
}

static bool is_gif(Bytes bytes) {
    return bytes_start_with(bytes, "GIF8");
}

static bool recognises(Bytes bytes, const char *path) {
    (void)path;
    return is_jpeg(bytes) || is_gif(bytes);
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
    Orientation turn;
} Stored;

static const uint8_t *shown_row(const void *context, PixelRun run, uint8_t *spare) {
    const Stored stored = *(const Stored *)context;
    const Orientation turn = stored.turn;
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

bool photo_decode(Bytes bytes, const char *kind, PixelSink *sink) {
    const uint8_t *data = (const uint8_t *)bytes.at;
    const int size = (int)lesser_of(bytes.count, INT_MAX);
    Stored stored = {.turn = orientation_of(bytes)};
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
    const bool swaps_axes = stored.turn.swaps_axes;
    const bool done = pixels_hand_over((PixelRows){swaps_axes ? stored.height : stored.width,
                                                   swaps_axes ? stored.width : stored.height,
                                                   stored.channels, shown_row, &stored},
                                       sink);
    stbi_image_free(stored.pixels);
    return done;
}

static bool decode(Bytes bytes, PixelSink *sink) {
    return photo_decode(bytes, is_jpeg(bytes) ? "JPEG" : "GIF", sink);
}

static bool read_photo(Bytes bytes, const ReadOptions *options, Drawing *drawing) {
    return colours_to_drawing(decode, bytes, options, is_jpeg(bytes), drawing);
}

const MazeFormat photo_format = {
    .page = PAGE_PICTURE, .recognises = recognises, .read = read_photo, .decode = decode};
