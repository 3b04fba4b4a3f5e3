#include "core/formats/png_writer.h"

#include <arpa/inet.h>
#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>

#include "core/memory.h"

enum { BLOCK_BYTES = 1 << 18 };

static void write_chunk(FILE *stream, const char *type, const void *data, uint32_t length) {
    uint32_t crc = crc32_gzip_refl(crc32_gzip_refl(0, (const uint8_t *)type, 4), data, length);
    fwrite(&(uint32_t){htonl(length)}, 4, 1, stream);
    fwrite(type, 4, 1, stream);
    fwrite(data, 1, length, stream);
    fwrite(&(uint32_t){htonl(crc)}, 4, 1, stream);
}

static void write_header(FILE *stream, PngImage image) {
    enum { GREY = 0, RGB = 2, PALETTE = 3 };
    struct __attribute__((packed)) {
        uint32_t width, height;
        uint8_t depth, colour_type, compression, filter, interlace;
    } header = {htonl(image.width),
                htonl(image.height),
                lesser_of(image.bits_per_pixel, 8),
                image.palette                ? PALETTE
                : image.bits_per_pixel == 24 ? RGB
                                             : GREY,
                0,
                0,
                0};
    fputs("\x89PNG\r\n\x1a\n", stream);
    write_chunk(stream, "IHDR", &header, sizeof header);
    if (image.palette)
        write_chunk(stream, "PLTE", image.palette, 256 * 3);
}

void png_write(FILE *stream, PngImage image) {
    write_header(stream, image);
    const size_t row_bytes = 1 + divide_up((uint64_t)image.width * image.bits_per_pixel, 8);
    const size_t block_rows = divide_up(BLOCK_BYTES, row_bytes);
    uint8_t *rows =
        ALLOCATE_ZEROED(uint8_t, block_rows * row_bytes); /* each starts with filter 0 */
    uint8_t *packed = ALLOCATE(uint8_t, BLOCK_BYTES);
    struct isal_zstream *deflater = ALLOCATE_ZEROED(struct isal_zstream, 1);
    isal_deflate_init(deflater);
    deflater->gzip_flag = IGZIP_ZLIB;
    deflater->level = 1;
    deflater->level_buf = ALLOCATE(uint8_t, deflater->level_buf_size = ISAL_DEF_LVL1_DEFAULT);
    for (uint32_t y = 0; y < image.height && !ferror(stream);) {
        deflater->next_in = rows;
        for (size_t i = 0; i < block_rows && y < image.height; i++, deflater->avail_in += row_bytes)
            image.fill_row(image.context, y++, rows + i * row_bytes + 1);
        deflater->end_of_stream = y == image.height;
        do {
            deflater->next_out = packed;
            deflater->avail_out = BLOCK_BYTES;
            isal_deflate(deflater);
            if (deflater->avail_out < BLOCK_BYTES)
                write_chunk(stream, "IDAT", packed, BLOCK_BYTES - deflater->avail_out);
        } while (deflater->avail_in > 0 ||
                 (deflater->end_of_stream && deflater->internal_state.state != ZSTATE_END));
    }
    write_chunk(stream, "IEND", "", 0);
    free(deflater->level_buf);
    free(deflater);
    free(packed);
    free(rows);
}
