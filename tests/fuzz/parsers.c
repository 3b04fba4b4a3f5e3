/* A libFuzzer target for the parser that PARSER names. */
#include <arpa/inet.h>
#include <zlib.h>

#include "bench/plan/suite.h"
#include "kernels/queues/traces/trace_file.h"
#include "maze/formats/dimacs.h"
#include "maze/formats/png_bits.h"
#include "maze/formats/scenario.h"
#include "maze/reading/reading.h"

static void fuzz_maze(const MazeFormat *format, Bytes bytes) {
    const ReadOptions options = {};
    Drawing drawing = {};
    Maze maze = {};
    Reading reading = {};
    if (format_of_content(bytes, "") == format && format->read(bytes, &options, &drawing))
        reading_make(&drawing, format->page, &options, &maze, &reading);
    drawing_free(&drawing);
    reading_free(&reading);
    maze_free(&maze);
}

static void fuzz_pbm(Bytes bytes) {
    fuzz_maze(&pbm_format, bytes);
}

static void fuzz_greymap(Bytes bytes) {
    fuzz_maze(&greymap_format, bytes);
}

static void fuzz_edges(Bytes bytes) {
    fuzz_maze(&edge_list_format, bytes);
}

static void fuzz_matrix(Bytes bytes) {
    fuzz_maze(&matrix_market_format, bytes);
}

/* A BMP with no palette is the image library's to parse. */
static void fuzz_bitmap(Bytes bytes) {
    if (bytes.count < 34)
        return;
    const bool is_os2 = memcmp(bytes.at + 14, "\14\0\0", 4) == 0;
    const char *depth = bytes.at + (is_os2 ? 24 : 28);
    if (depth[0] > 0 && 8 % depth[0] == 0 && !depth[1] &&
        (is_os2 || memcmp(bytes.at + 30, "\0\0\0", 4) == 0))
        fuzz_maze(&bmp_format, bytes);
}

/* Two bytes give the size. The rest is wrapped in a chunk, since no fuzzer would find its CRC. */
static void fuzz_png_bits(Bytes bytes) {
    Grid grid;
    if (bytes.count < 2 || !grid_create(&grid, 1 + (uint8_t)bytes.at[0], 1 + (uint8_t)bytes.at[1]))
        return;
    const uint32_t length = bytes.count - 2;
    char *chunk = ALLOCATE(char, length + 12);
    memcpy(chunk, &(uint32_t){htonl(length)}, 4);
    memcpy(chunk + 4, (char[]){'I', 'D', 'A', 'T'}, 4);
    memcpy(chunk + 8, bytes.at + 2, length);
    memcpy(chunk + 8 + length, &(uint32_t){htonl(crc32(0, (Bytef *)chunk + 4, length + 4))}, 4);
    png_read_bits((Span){chunk, chunk + length + 12}, 0, &grid);
    png_read_bits((Span){bytes.at + 2, bytes.at + bytes.count}, 0, &grid);
    free(chunk);
    grid_free(&grid);
}

static void fuzz_text(Bytes bytes) {
    fuzz_maze(&text_maze_format, bytes);
}

static void fuzz_map(Bytes bytes) {
    fuzz_maze(&map_format, bytes);
}

static void fuzz_dimacs(Bytes bytes) {
    Network network = {.node_count = 3};
    dimacs_read_coordinates(bytes, &network);
    network_free(&network);
    fuzz_maze(&dimacs_format, bytes);
}

static void fuzz_scenario(Bytes bytes) {
    Maze mazes[2] = {{.network.node_count = 3}};
    grid_create(&mazes[1].grid, 4, 4);
    grid_invert(&mazes[1].grid);
    for (int i = 0; i < 2; i++) {
        Scenario scenario;
        scenario_read(bytes, &mazes[i], &scenario);
        scenario_free(&scenario);
    }
    free(scenario_map_name(bytes));
    maze_free(&mazes[1]);
}

static void fuzz_trace(Bytes bytes) {
    Trace trace;
    trace_read(bytes, &trace);
    trace_free(&trace);
}

/* A spec's name must be a spec of the same name. */
static void fuzz_spec(Bytes bytes) {
    MazeSpec spec;
    if (!spec_parse(bytes.at, &spec))
        return;
    char *name = spec_name(&spec, true),
         *again = spec_parse(name, &spec) ? spec_name(&spec, true) : nullptr;
    if (!again || strcmp(name, again) != 0)
        abort();
    free(name);
    free(again);
}

static void fuzz_suite(Bytes bytes) {
    Suite suite;
    suite_parse(bytes, "", &suite);
    suite_free(&suite);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const struct {
        const char *name;
        void (*fuzz)(Bytes bytes);
    } targets[] = {{"pbm", fuzz_pbm},       {"text", fuzz_text},         {"map", fuzz_map},
                   {"dimacs", fuzz_dimacs}, {"scenario", fuzz_scenario}, {"trace", fuzz_trace},
                   {"spec", fuzz_spec},     {"suite", fuzz_suite},       {"greymap", fuzz_greymap},
                   {"edges", fuzz_edges},   {"matrix", fuzz_matrix},     {"bitmap", fuzz_bitmap},
                   {"png", fuzz_png_bits}};
    Bytes bytes = {memcpy(ALLOCATE_ZEROED(char, size + 1), data, size), size};
    for (size_t i = 0; i < COUNT_OF(targets); i++)
        if (strcmp(targets[i].name, PARSER) == 0)
            targets[i].fuzz(bytes);
    free(bytes.at);
    return 0;
}
