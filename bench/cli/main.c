#include <getopt.h>
#include <signal.h>
#include <unistd.h>

#include "bench/cli/commands.h"
#include "bench/machine/allocator.h"
#include "bench/results/table.h"
#include "bench/worker/worker.h"
#include "build_info.h"
#include "core/error.h"
#include "core/host.h"

typedef enum { OUTPUT_NONE, OUTPUT_OPTIONAL, OUTPUT_NEEDED } OutputUse; /* of -o */

typedef struct {
    const char *name, *usage, *summary;
    FlagScope scope;
    OutputUse output;
    size_t fewest_arguments, most_arguments;
    Status (*run)(const Settings *settings);
} Command;

static const Command commands[] = {
    {"gen", "-o FILE", "generate a maze as .png, .pbm, .txt or .map", FOR_GEN, OUTPUT_NEEDED, 0, 0,
     command_gen},
    {"solve", "MAZE", "find a path, and draw it with -o FILE.png", FOR_SOLVE, OUTPUT_OPTIONAL, 1, 1,
     command_solve},
    {"run", "", "time and verify benchmarks, and save the results", FOR_RUN, OUTPUT_OPTIONAL, 0, 0,
     command_run},
    {"compare", "OLD NEW", "show what changed between two results files", FOR_COMPARE, OUTPUT_NONE,
     2, 2, command_compare},
    {"report", "RESULTS... -o DIR", "make a page of findings, figures and tables", FOR_REPORT,
     OUTPUT_NEEDED, 1, SIZE_MAX, command_report},
    {"convert", "MAZE -o FILE", "write a maze as .png, .pbm, .txt or .map, or its graph as .gr",
     FOR_CONVERT, OUTPUT_NEEDED, 1, 1, command_convert},
    {"trace", "MAZE -o FILE", "record a search's queue operations; .txt or .pq gives DIMACS text",
     FOR_TRACE, OUTPUT_NEEDED, 1, 1, command_trace},
    {"merge", "RESULTS... -o FILE", "join the shards of a run", FOR_MERGE, OUTPUT_NEEDED, 1,
     SIZE_MAX, command_merge},
    {"list", "", "show the generators, graphs, kernels, queues and suites", FOR_LIST, OUTPUT_NONE,
     0, 0, command_list},
};

static void print_overview(FILE *stream) {
    fputs("Usage: mazebench COMMAND [FLAGS]\n\nBenchmark searches and heaps on huge mazes.\n\n",
          stream);
    Table table = table_create("<Commands:|<");
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        table_cell(&table, "  %s %s", commands[i].name, commands[i].usage);
        table_cell(&table, "%s", commands[i].summary);
    }
    table_print(&table, stream);
    fputs("\nA MAZE is a file, or a spec such as backtracker:size=15000,braid=1,seed=1.\nFor a "
          "command's flags, see mazebench COMMAND --help. Also: mazebench --version.\n",
          stream);
}

static void add_help(Table *table, const char *name, const char *value, const char *help) {
    table_cell(table, "  --%s %s", name, value ? value : "");
    table_cell(table, "%s", help);
}

static void print_help(const Command *command) {
    printf("Usage: mazebench %s %s%s[FLAGS]\n\n%c%s.\n\n", command->name, command->usage,
           *command->usage ? " " : "", command->summary[0] - 'a' + 'A', command->summary + 1);
    Table table = table_create("<Flags:|<");
    for (const Flag *flag = flags; flag->name; flag++)
        if (flag->scopes & command->scope)
            add_help(&table, flag->name, flag->value, flag->help);
    for (const SpecKey *key = spec_keys; command->scope == FOR_GEN && key->name; key++)
        add_help(&table, key->name, key->value, key->help);
    table_print(&table, stdout);
}

enum { FIRST_FLAG = 256, FIRST_SPEC_KEY = 1024 };

/* The caller frees them. */
static struct option *options_of(const Command *command) {
    LIST(struct option) options = {0};
    for (int i = 0; flags[i].name; i++)
        if (flags[i].scopes & command->scope)
            LIST_APPEND(options,
                        (struct option){flags[i].name,
                                        flags[i].value ? required_argument : optional_argument,
                                        NULL, FIRST_FLAG + i});
    for (int i = 0; command->scope == FOR_GEN && spec_keys[i].name; i++)
        LIST_APPEND(options, (struct option){spec_keys[i].name, required_argument, NULL,
                                             FIRST_SPEC_KEY + i});
    LIST_APPEND(options, (struct option){"help", no_argument, NULL, 'h'});
    LIST_APPEND(options, (struct option){0});
    return options.at;
}

static bool take_option(const Command *command, int code, const char *typed, Settings *settings) {
    if (code >= FIRST_SPEC_KEY)
        return spec_keys[code - FIRST_SPEC_KEY].set(&settings->spec, span_of(optarg));
    if (code >= FIRST_FLAG) {
        const Flag *flag = &flags[code - FIRST_FLAG];
        LIST_APPEND(settings->given, (GivenFlag){flag, optarg});
        return flag->set(flag, settings, optarg);
    }
    if (code == 1)
        LIST_APPEND(settings->arguments, optarg);
    else if (code == 'o' && command->output != OUTPUT_NONE)
        settings->output = optarg;
    else if (code == 'h')
        settings->wants_help = true;
    else
        return FAIL(code == ':' ? "%s needs a value; see mazebench %s --help"
                                : "unknown flag %s; see mazebench %s --help",
                    code == 'o' ? "-o" : typed, command->name);
    return true;
}

static bool parse_flags(const Command *command, int argc, char **argv, Settings *settings) {
    struct option *options = options_of(command);
    bool valid = true;
    for (int code, at = 1; valid && (code = getopt_long(argc, argv, "-:ho:", options, NULL)) != -1;
         at = optind)
        valid = take_option(command, code, argv[at], settings);
    free(options);
    while (valid && optind < argc)
        LIST_APPEND(settings->arguments, argv[optind++]);
    if (!valid || settings->wants_help)
        return valid;
    if (settings->arguments.count > command->most_arguments)
        return FAIL("unexpected argument '%s'; see mazebench %s --help",
                    settings->arguments.at[command->most_arguments], command->name);
    if (settings->arguments.count < command->fewest_arguments ||
        (command->output == OUTPUT_NEEDED && !settings->output))
        return FAIL("usage: mazebench %s %s", command->name, command->usage);
    size_t repeats = greater_of(greater_of(settings->kernels.count, settings->queues.count),
                                settings->graphs.count);
    return command->scope == FOR_RUN || repeats <= 1 ||
           FAIL("%s takes one kernel, queue and graph; run takes several", command->name);
}

static void on_exhaustion(void) {
    output_abandon();
    tell("out of memory");
    _exit(STATUS_BAD_INPUT);
}

static void on_signal(int number) {
    output_abandon(); // NOLINT(bugprone-signal-handler): it only calls unlink()
    signal(number, SIG_DFL);
    raise(number);
}

static Status dispatch(int argc, char **argv) {
    static Settings settings;
    const char *name = argv[1];
    if (strcmp(name, "--version") == 0)
        return puts("mazebench " BUILD_VERSION), STATUS_DONE;
    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0 || strcmp(name, "help") == 0)
        return print_overview(stdout), STATUS_DONE;
    if (strcmp(name, "worker") == 0)
        return worker_serve();
    for (const Command *command = commands; command < commands + COUNT_OF(commands); command++) {
        if (strcmp(command->name, name) != 0)
            continue;
        settings = settings_default();
        settings.command = argv + 1;
        if (!parse_flags(command, argc - 1, argv + 1, &settings))
            return refuse();
        return settings.wants_help ? (print_help(command), STATUS_DONE) : command->run(&settings);
    }
    tell("unknown command '%s'; see mazebench --help", name);
    return STATUS_BAD_INPUT;
}

int main(int argc, char **argv) {
    if (argc < 2) {
        print_overview(stderr);
        return STATUS_BAD_INPUT;
    }
    host_policy = (HostPolicy){.count_cpus = topology_cpu_count,
                               .before_team = topology_load,
                               .on_joining_team = topology_pin,
                               .release_free_pages = allocator_release_free_pages,
                               .on_exhaustion = on_exhaustion};
    signal(SIGXFSZ, SIG_IGN); /* a limit on file size then fails the write, as a full disk does */
    static const int endings[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (signal(endings[i], on_signal) == SIG_IGN)
            signal(endings[i], SIG_IGN); /* as under nohup */
    Status status = dispatch(argc, argv);
    clear_progress();
    if (fflush(stdout) == 0 && !ferror(stdout))
        return status;
    tell("cannot write to standard output");
    return STATUS_BAD_INPUT;
}
