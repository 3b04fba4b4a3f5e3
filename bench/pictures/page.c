#include "bench/pictures/page.h"

#include <inttypes.h>

#include "bench/pictures/recording.h"
#include "bench/results/json.h"
#include "bench/system.h"
#include "core/error.h"

bool page_check_size(uint64_t width, uint64_t height) {
    return width * height <= PAGE_MOST_PIXELS ||
           FAIL("the page takes a maze of at most %d pixels, such as 512 x 512, and this one is "
                "%" PRIu64 " x %" PRIu64,
                PAGE_MOST_PIXELS, width, height);
}

json_t *page_maze(const Grid *grid, Query ends) {
    char *pixels = ALLOCATE(char, grid_area(grid));
    for (uint32_t i = 0; i < grid_area(grid); i++)
        pixels[i] = grid_is_open(grid, (Point){i % grid->width, i / grid->width}) ? '.' : '#';
    json_t *maze =
        json_pack("{s:i, s:s%, s:i, s:i}", "width", grid->width, "pixels", pixels,
                  (size_t)grid_area(grid), "start", ends.start.y * grid->width + ends.start.x,
                  "goal", ends.goal.y * grid->width + ends.goal.x);
    free(pixels);
    return maze;
}

/* No '<' may reach the page, where a file's name could close the script. */
static int write_escaped(const char *text, size_t length, void *stream) {
    for (const char *end = text + length, *less; text < end; text = less + 1) {
        less = memchr(text, '<', end - text);
        less = less ? less : end;
        fwrite(text, 1, less - text, stream);
        fputs(less < end ? "\\u003c" : "", stream);
    }
    return 0;
}

static bool read_part(Span name, Bytes *part) {
    char *path = shared_path("page/");
    append_text(&path, "%.*s", (int)span_length(name), name.at);
    const bool is_read = file_read(path, part);
    free(path);
    return is_read;
}

/* A line of page.html that is "@data" or "@FILE" stands for that. */
bool page_write(const json_t *data, FILE *stream) {
    Bytes frame;
    bool is_whole = read_part(span_of("page.html"), &frame);
    Lines lines = lines_of(frame);
    for (Span line; is_whole && lines_next(&lines, &line); fputc('\n', stream)) {
        Bytes part = {};
        if (*line.at != '@')
            fwrite(line.at, 1, span_length(line), stream);
        else if (span_is(line, "@data"))
            json_dump_callback(data, write_escaped, stream, JSON_COMPACT);
        else if ((is_whole = read_part((Span){line.at + 1, line.end}, &part)))
            fputs(part.at, stream);
        free(part.at);
    }
    free(frame.at);
    return is_whole;
}

static json_t *base64_of(const uint8_t *bytes, size_t count) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const size_t length = divide_up(8 * count, 6);
    char *text = ALLOCATE(char, length);
    for (size_t i = 0; i < length; i++) {
        const size_t byte = 6 * i / 8;
        const unsigned pair = bytes[byte] << 8 | (byte + 1 < count ? bytes[byte + 1] : 0);
        text[i] = digits[pair >> (10 - 6 * i % 8) & 63];
    }
    json_t *string = json_stringn_nocheck(text, length);
    free(text);
    return string;
}

static json_t *record_again(const Solution *solution) {
    Recording recording = recording_create(solution->searcher->setup.graph);
    watch_search(solution, recording_note, &recording);
    Bytes packed = {};
    FILE *stream = open_memstream(&packed.at, &packed.count);
    recording_write(&recording, solution, nullptr, stream);
    fclose(stream);
    recording_free(&recording);
    json_t *text = base64_of((const uint8_t *)packed.at, packed.count);
    free(packed.at);
    return text;
}

bool page_save_replay(const Solution *solution, const char *title, const char *path) {
    Output output;
    if (!output_open(&output, path))
        return false;
    json_t *data = json_pack("{s:o, s:o, s:o}", "title", json_of_text(title), "maze",
                             page_maze(&solution->searcher->setup.graph->grid, solution->query),
                             "recording", record_again(solution));
    const bool is_written = page_write(data, output.stream);
    json_decref(data);
    return output_close(&output, is_written);
}
