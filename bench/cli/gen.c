#include "bench/cli/commands.h"
#include "bench/cli/streams.h"
#include "core/error.h"
#include "core/parallel.h"
#include "gen/generate.h"

static const uint64_t *row_with_progress(void *source, uint32_t y) {
    const GridRows *rows = source;
    if (y % 4096 == 4095)
        show_progress("writing row %u of %u", y + 1, rows->height);
    return rows->row(rows->source, y);
}

static bool generate_file(const Settings *settings) {
    const MazeSpec *spec = &settings->spec;
    const uint64_t pixels = (uint64_t)spec->width * spec->height;
    if (spec->last_seed != spec->seed)
        return FAIL("gen takes one seed");
    if (spec->weights > 1)
        return FAIL(
            "a file cannot hold weights; give --weights to solve or run, or convert a spec to .gr");
    if (settings->ending && path_has_ending(settings->ending, ".gr"))
        return FAIL("gen writes pixels; for a graph, convert a spec");
    const char *output = output_path(settings->output);
    const MazeFormat *format = format_of_ending(name_for_format(settings));
    if (!format || (format->is_picture && !check_takes_binary(output)) || !output_check(output))
        return false;
    if (pixels > 20000000)
        show_progress("carving %u x %u", spec->width, spec->height);
    GridRows rows;
    if (!generate_rows_open(spec, threads_worth_using(settings_threads(settings), pixels), &rows))
        return false;
    bool written = format_write(
        format, output, &(GridRows){rows.width, rows.height, row_with_progress, &rows}, NULL);
    generate_rows_close(&rows);
    return written;
}

Status command_gen(const Settings *settings) {
    return generate_file(settings) ? STATUS_DONE : refuse();
}
