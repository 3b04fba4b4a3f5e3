#include "maze/formats/png_bits.h"

#include <arpa/inet.h>
#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>

#include "core/error.h"
#include "core/memory.h"

/* ISA-L copies its window at each call, so it is given many of a PNG's small chunks at once. */
enum { GATHERED_BYTES = 1 << 18, BAND_BYTES = 1 << 19 };
enum { FILTER_NONE, FILTER_SUB, FILTER_UP, FILTER_AVERAGE, FILTER_PAETH };

typedef struct {
    Span chunks, data; /* those not begun, and the rest of the one that is */
    struct inflate_state state;
    uint8_t gathered[GATHERED_BYTES];
} Inflater;

static uint32_t number_at(const char *bytes) {
    uint32_t number;
    memcpy(&number, bytes, sizeof number);
    return ntohl(number);
}

/* A chunk is its length, its type, its data, and the CRC of those two. */
static bool begin_chunk(Inflater *inflater) {
    const char *chunk = inflater->chunks.at;
    const size_t left = span_length(inflater->chunks);
    if (left < 12 || number_at(chunk) > left - 12 || memcmp(chunk + 4, "IDAT", 4) != 0)
        return FAIL("it is cut short");
    const size_t length = number_at(chunk);
    if (crc32_gzip_refl(0, (const uint8_t *)chunk + 4, length + 4) != number_at(chunk + 8 + length))
        return FAIL("IDAT: CRC error");
    inflater->data = (Span){chunk + 8, chunk + 8 + length};
    inflater->chunks.at += length + 12;
    return true;
}

/* Returns false, with the reason, when there is nothing more. */
static bool gather(Inflater *inflater) {
    size_t count = 0;
    while (count < GATHERED_BYTES && (span_length(inflater->data) > 0 || begin_chunk(inflater))) {
        const size_t taken = lesser_of(span_length(inflater->data), GATHERED_BYTES - count);
        memcpy(inflater->gathered + count, inflater->data.at, taken);
        inflater->data.at += taken;
        count += taken;
    }
    inflater->state.next_in = inflater->gathered;
    inflater->state.avail_in = count;
    return count > 0;
}

/* Zlib's sum at the end goes unchecked too, since each chunk's CRC covers the same data. */
static void skip_zlib_header(struct inflate_state *state) {
    const uint32_t bytes = lesser_of(2, state->avail_in);
    state->next_in += bytes;
    state->avail_in -= bytes;
}

static bool inflate_band(Inflater *inflater, uint8_t *band, size_t bytes) {
    struct inflate_state *state = &inflater->state;
    state->next_out = band;
    state->avail_out = bytes;
    do {
        if (isal_inflate(state) != ISAL_DECOMP_OK)
            return FAIL("its pixels cannot be inflated");
        if (state->avail_out == 0)
            return true;
        if (state->block_state == ISAL_BLOCK_FINISH)
            return FAIL("it has too few pixels");
    } while (state->avail_in > 0 || gather(inflater));
    return false;
}

static inline int paeth_prediction(int left, int above, int corner) {
    const int to_left = abs(above - corner), to_above = abs(left - corner),
              to_corner = abs(left + above - 2 * corner);
    return (int)pick_if((to_left <= to_above) & (to_left <= to_corner), left,
                        pick_if(to_above <= to_corner, above, corner));
}

static bool unfilter(unsigned filter, uint8_t *restrict row, const uint8_t *restrict above,
                     size_t bytes) {
    uint8_t left = 0, corner = 0;
    for (size_t i = 0; filter == FILTER_SUB && i < bytes; i++)
        left = row[i] += left;
    for (size_t i = 0; filter == FILTER_UP && i < bytes; i++)
        row[i] += above[i];
    for (size_t i = 0; filter == FILTER_AVERAGE && i < bytes; i++)
        left = row[i] += (left + above[i]) / 2;
    for (size_t i = 0; filter == FILTER_PAETH && i < bytes; corner = above[i++])
        left = row[i] += paeth_prediction(left, above[i], corner);
    return filter <= FILTER_PAETH || FAIL("a row has an unknown filter");
}

bool png_read_bits(Span chunks, uint8_t flip, Grid *grid) {
    /* A line is its filter's number and its row. The band's first is the last of the band before.
     */
    const size_t bytes = divide_up(grid->width, 8), line = 1 + bytes,
                 band_rows = lesser_of(divide_up(BAND_BYTES, line), grid->height);
    uint8_t *band = ALLOCATE_ZEROED(uint8_t, (1 + band_rows) * line);
    Inflater *inflater = ALLOCATE(Inflater, 1);
    inflater->chunks = chunks;
    inflater->data = (Span){};
    isal_inflate_init(&inflater->state);
    bool valid = gather(inflater);
    skip_zlib_header(&inflater->state);
    for (uint32_t top = 0; valid && top < grid->height; top += band_rows) {
        const size_t rows = lesser_of(band_rows, grid->height - top);
        valid = inflate_band(inflater, band + line, rows * line);
        for (uint32_t i = 0; valid && i < rows; i++) {
            uint8_t *row = band + (1 + i) * line + 1;
            valid = unfilter(row[-1], row, row - line, bytes);
            grid_mirror_bytes((uint8_t *)grid_row(grid, top + i), row, bytes, flip);
            grid_clear_guard_bits(grid, top + i);
        }
        memcpy(band, band + rows * line, line);
    }
    free(inflater);
    free(band);
    return valid || FAIL_IN("the PNG is damaged");
}
