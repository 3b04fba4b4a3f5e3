/* The rows are cut into blocks, each deflated on its own and ended on a byte boundary, so that the
 * pieces join into one stream whichever threads made them. */
#include "maze/formats/png_writer.h"

#include <arpa/inet.h>
#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <zlib.h>

#include "core/memory.h"
#include "core/parallel.h"

enum { BLOCK_BYTES = 1 << 19 };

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
    } header = {.width = htonl(image.width),
                .height = htonl(image.height),
                .depth = lesser_of(image.bits_per_pixel, 8),
                .colour_type = image.palette                ? PALETTE
                               : image.bits_per_pixel == 24 ? RGB
                                                            : GREY};
    fputs("\x89PNG\r\n\x1a\n", stream);
    write_chunk(stream, "IHDR", &header, sizeof header);
    if (image.palette)
        write_chunk(stream, "PLTE", image.palette, 256 * 3);
}

typedef struct {
    uint8_t *rows, *packed; /* each row starts with filter 0 */
    uint32_t adler;
    struct isal_zstream deflater;
    uint8_t workspace[ISAL_DEF_LVL1_DEFAULT];
} Block;

typedef struct {
    PngImage image;
    size_t row_bytes, block_rows, packed_room;
    uint64_t top; /* of the first block in hand */
    Block *blocks;
} Writing;

static uint64_t rows_in_block(const Writing *job, size_t part) {
    return lesser_of(job->block_rows, job->image.height - (job->top + part * job->block_rows));
}

static void fill_block(const Writing *job, size_t part) {
    for (size_t i = 0; i < rows_in_block(job, part); i++)
        job->image.fill_row(job->image.context, job->top + part * job->block_rows + i,
                            job->blocks[part].rows + i * job->row_bytes + 1);
}

static void pack_block(void *context, size_t part) {
    const Writing *job = context;
    Block *block = &job->blocks[part];
    const uint64_t top = job->top + part * job->block_rows, rows = rows_in_block(job, part);
    if (!job->image.fills_in_order)
        fill_block(job, part);
    block->adler = isal_adler32(1, block->rows, rows * job->row_bytes);

    struct isal_zstream *deflater = &block->deflater;
    isal_deflate_init(deflater);
    deflater->level = 1;
    deflater->level_buf = block->workspace;
    deflater->level_buf_size = sizeof block->workspace;
    deflater->flush = FULL_FLUSH;
    deflater->end_of_stream = top + rows == job->image.height;
    deflater->next_in = block->rows;
    deflater->avail_in = rows * job->row_bytes;
    deflater->next_out = block->packed;
    deflater->avail_out = job->packed_room;
    isal_deflate(deflater);
}

void png_write(FILE *stream, PngImage image) {
    Writing job = {image, 1 + divide_up((uint64_t)image.width * image.bits_per_pixel, 8), .top = 0};
    job.block_rows = lesser_of(divide_up(BLOCK_BYTES, job.row_bytes), image.height);
    job.packed_room = 2 * job.block_rows * job.row_bytes + 1024; /* no code is over 15 bits */
    const size_t most_blocks = lesser_of(image.threads, divide_up(image.height, job.block_rows));
    job.blocks = ALLOCATE(Block, most_blocks);
    for (size_t i = 0; i < most_blocks; i++) {
        job.blocks[i].rows = ALLOCATE_ZEROED(uint8_t, job.block_rows *job.row_bytes);
        job.blocks[i].packed = ALLOCATE(uint8_t, job.packed_room);
    }

    write_header(stream, image);
    write_chunk(stream, "IDAT", "\x78\x01", 2); /* zlib's header */
    uint32_t adler = 1;
    for (; job.top < image.height && !ferror(stream); job.top += most_blocks * job.block_rows) {
        size_t count = lesser_of(most_blocks, divide_up(image.height - job.top, job.block_rows));
        for (size_t part = 0; image.fills_in_order && part < count; part++)
            fill_block(&job, part);
        parallel_parts(image.threads, count, pack_block, &job);
        for (const Block *block = job.blocks; block < job.blocks + count; block++) {
            write_chunk(stream, "IDAT", block->packed, block->deflater.total_out);
            adler = adler32_combine(adler, block->adler, block->deflater.total_in);
        }
    }
    write_chunk(stream, "IDAT", &(uint32_t){htonl(adler)}, 4);
    write_chunk(stream, "IEND", "", 0);

    for (size_t i = 0; i < most_blocks; i++) {
        free(job.blocks[i].rows);
        free(job.blocks[i].packed);
    }
    free(job.blocks);
}
