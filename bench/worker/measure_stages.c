/* Generating, decoding and building. Each is checked by running the timed code once. */
#include <png.h>

#include "bench/worker/measure.h"
#include "core/error.h"
#include "gen/generate.h"

static const Maze *maze_of(const Trial *trial) {
    return &trial->bench->open.loaded.maze;
}

static BenchmarkStatus set_up_maze(Trial *trial) {
    return workbench_open_maze(trial->bench) ? BENCHMARK_MEASURED : BENCHMARK_REFUSED;
}

/* What it needs beyond the `made_bytes` of its product is its state. */
static bool check_by_running(Trial *trial, Facts *facts, bool (*run)(Trial *, Timing *),
                             int64_t made_bytes, int64_t graph_bytes) {
    Audit audit;
    audit_start(&audit, trial);
    const bool done = run(trial, &(Timing){});
    audit_read_resident(&audit);
    Account *state = &audit.observer.state;
    state->peak = state->peak > made_bytes ? state->peak - made_bytes : 0;
    audit_finish(&audit, trial, graph_bytes, facts);
    return done;
}

static bool check_bitmap(Trial *trial, Facts *facts, bool (*run)(Trial *, Timing *)) {
    const int64_t bytes = (int64_t)memory_block_bytes(maze_of(trial)->grid.words);
    facts->pixels = (double)grid_area(&maze_of(trial)->grid);
    return check_by_running(trial, facts, run, bytes, bytes);
}

static bool time_gen(Trial *trial, Timing *timing) {
    MazeSpec spec;
    Grid grid;
    if (!spec_parse(trial->bench->subject->source, &spec))
        return false;
    stopwatch_start(&timing->watch);
    bool done = generate_grid(&spec, trial->task.threads, &grid);
    stopwatch_stop(&timing->watch);
    if (!done)
        return false;
    done = grid_checksum(&grid) == grid_checksum(&maze_of(trial)->grid) ||
           FAIL("the same spec gave different pixels");
    grid_free(&grid);
    return done;
}

static bool check_gen(Trial *trial, Facts *facts) {
    return check_bitmap(trial, facts, time_gen);
}

const Measurer gen_measurer = {set_up_maze, check_gen, time_gen};

/* D is defined on libpng alone, with its defaults, so none of our own PNG code is used here. */
static BenchmarkStatus set_up_decode(Trial *trial) {
    Bytes *file = &trial->bench->png;
    if (set_up_maze(trial) != BENCHMARK_MEASURED || file->at)
        return file->at ? BENCHMARK_MEASURED : BENCHMARK_REFUSED;
    const Grid *grid = &maze_of(trial)->grid;
    FILE *stream = open_memstream(&file->at, &file->count);
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, stream);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_IHDR(png, info, grid->width, grid->height, 1, PNG_COLOR_TYPE_GRAY, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_write_info(png, info);
    png_set_packswap(png);
    for (uint32_t y = 0; y < grid->height; y++)
        png_write_row(png, (png_const_bytep)grid_row(grid, y));
    png_write_end(png, info);
    png_destroy_write_struct(&png, &info);
    fclose(stream);
    return BENCHMARK_MEASURED;
}

static bool time_decode(Trial *trial, Timing *timing) {
    const Grid *original = &maze_of(trial)->grid;
    Grid grid;
    if (!grid_create(&grid, original->width, original->height))
        return false;
    FILE *stream = fmemopen(trial->bench->png.at, trial->bench->png.count, "rb");
    stopwatch_start(&timing->watch);
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, stream);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_read_info(png, info);
    for (uint32_t y = 0; y < grid.height; y++)
        png_read_row(png, (png_bytep)grid_row(&grid, y), nullptr);
    png_destroy_read_struct(&png, &info, nullptr);
    stopwatch_stop(&timing->watch);
    fclose(stream);
    grid_mirror_bytes((uint8_t *)grid.words, (uint8_t *)grid.words, grid_index_count(&grid) / 8, 0);
    bool is_same = grid_checksum(&grid) == grid_checksum(original);
    grid_free(&grid);
    return is_same || FAIL("the decoded pixels differ");
}

static bool check_decode(Trial *trial, Facts *facts) {
    return check_bitmap(trial, facts, time_decode);
}

const Measurer decode_measurer = {set_up_decode, check_decode, time_decode};

static BenchmarkStatus set_up_build(Trial *trial) {
    bool is_ready = set_up_maze(trial) == BENCHMARK_MEASURED &&
                    workbench_graph(trial->bench, trial->task.level, 0);
    trial->input_bytes = trial->bench->maze_bytes;
    return is_ready ? BENCHMARK_MEASURED : BENCHMARK_REFUSED;
}

/* The graph must be, byte for byte, the one on which the searches are verified. */
static bool time_build(Trial *trial, Timing *timing) {
    const Graph *known = &workbench_graph(trial->bench, trial->task.level, 0)->graph;
    Graph graph;
    stopwatch_start(&timing->watch);
    bool done = graph_build(&graph, maze_of(trial),
                            (GraphRequest){trial->task.level, .threads = trial->task.threads});
    stopwatch_stop(&timing->watch);
    if (!done)
        return false;
    size_t arc_bytes =
        graph.node_count * 4 * (graph.view == VIEW_WIDE ? sizeof(uint64_t) : sizeof(uint32_t));
    done = graph.view == known->view && graph.node_count == known->node_count &&
           (!graph.arcs || memcmp(graph.arcs, known->arcs, arc_bytes) == 0);
    graph_free(&graph);
    return done || FAIL("the same maze gave a different graph");
}

static bool check_build(Trial *trial, Facts *facts) {
    const BuiltGraph *known = workbench_graph(trial->bench, trial->task.level, 0);
    facts->nodes = (double)known->graph.node_count;
    return check_by_running(trial, facts, time_build, known->bytes,
                            known->bytes +
                                (trial->task.level == LEVEL_GRID ? trial->bench->maze_bytes : 0));
}

const Measurer build_measurer = {set_up_build, check_build, time_build};
