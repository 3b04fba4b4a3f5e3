#include "api/export.h"
#include "bench/cli/commands.h"
#include "bench/cli/streams.h"
#include "core/error.h"
#include "core/parallel.h"

enum { MOST_SPEC_KEYS = 16 };

typedef struct {
    Destination destination;
    MazeSpec spec;
    int threads;
    Flag key_flags[MOST_SPEC_KEYS]; /* one for each key of a spec */
} GenOptions;

static bool take_generator(const Flag *flag, void *spec, char *value) {
    (void)flag;
    return spec_set_generator(spec, span_of(value));
}

static bool take_key(const Flag *flag, void *spec, char *value) {
    const SpecKey *key = spec_keys;
    while (key->name != flag->name)
        key++;
    return key->set(spec, span_of(value));
}

static const Flag flags[] = {
    {"threads", "N", "how many threads (default all)", take_threads, FIELD(GenOptions, threads)},
    {"algo", "NAME", "the generator (default backtracker)", take_generator,
     FIELD(GenOptions, spec)},
    {},
};

static void declare(Bindings *bindings, void *context) {
    GenOptions *options = context;
    options->spec = spec_default();
    options->threads = parallel_default_threads();
    for (size_t i = 0; spec_keys[i].name; i++) {
        assert(i + 1 < MOST_SPEC_KEYS);
        options->key_flags[i] = (Flag){spec_keys[i].name, spec_keys[i].value, spec_keys[i].help,
                                       take_key, FIELD(GenOptions, spec)};
    }
    bind_flags(bindings, destination_flags, &options->destination);
    bind_flags(bindings, flags, options);
    bind_flags(bindings, options->key_flags, options);
}

static void show_row(uint32_t y, uint32_t height) {
    if (y % 4096 == 4095)
        show_progress("writing row %u of %u", y + 1, height);
}

static bool generate_file(const GenOptions *options) {
    const MazeSpec *spec = &options->spec;
    const char *output = output_path(options->destination.path),
               *name = name_for_format(&options->destination);
    if (names_a_graph(name))
        return FAIL("gen writes pixels; for a graph, convert a spec");
    const MazeFormat *format = format_of_ending(name);
    if (!format || (format->page == PAGE_PICTURE && !check_takes_binary(output)))
        return false;
    if ((uint64_t)spec->width * spec->height > 20000000)
        show_progress("carving %u x %u", spec->width, spec->height);
    return export_spec(spec, format, output, options->threads, show_row);
}

static Status run(const Invocation *call, const void *options) {
    (void)call;
    return generate_file(options) ? STATUS_DONE : refuse();
}

const Command gen_command = {.name = "gen",
                             .usage = "-o FILE",
                             .summary = "generate a maze as .png, .pbm, .txt or .map",
                             .options_size = sizeof(GenOptions),
                             .declare = declare,
                             .run = run};
