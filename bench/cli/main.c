#include <signal.h>
#include <unistd.h>

#include "bench/cli/invoke.h"
#include "bench/machine/allocator.h"
#include "bench/results/table.h"
#include "bench/worker/worker.h"
#include "build_info.h"
#include "core/error.h"
#include "core/host.h"

static const Command *const commands[] = {&gen_command,     &solve_command,   &edit_command,
                                          &run_command,     &compare_command, &report_command,
                                          &convert_command, &trace_command,   &merge_command,
                                          &list_command,    nullptr};

static void print_overview(FILE *stream) {
    fputs("Usage: mazebench COMMAND [FLAGS]\n\nBenchmark searches and heaps on huge mazes.\n\n",
          stream);
    Table table = table_create("<Commands:|<");
    for (size_t i = 0; commands[i]; i++) {
        table_cell(&table, "  %s %s", commands[i]->name, commands[i]->usage);
        table_cell(&table, "%s", commands[i]->summary);
    }
    table_print(&table, stream);
    fputs("\nA MAZE is a file, or a spec such as backtracker:size=15000,braid=1,seed=1.\nFor a "
          "command's flags, see mazebench COMMAND --help. Also: mazebench --version.\n",
          stream);
}

/* The hidden files of the outputs that are open. Only the main thread writes any. */
static const char *volatile unfinished[4];

static void on_output(const char *hidden_file, bool is_opening) {
    size_t slot = 0;
    while (unfinished[slot] != (is_opening ? nullptr : hidden_file))
        slot++;
    assert(slot < COUNT_OF(unfinished));
    unfinished[slot] = is_opening ? hidden_file : nullptr;
}

static void abandon_outputs() {
    for (size_t slot = 0; slot < COUNT_OF(unfinished); slot++)
        if (unfinished[slot])
            unlink(unfinished[slot]);
}

static void on_exhaustion() {
    abandon_outputs();
    tell("out of memory");
    _exit(STATUS_BAD_INPUT);
}

static void on_signal(int number) {
    abandon_outputs();
    signal(number, SIG_DFL);
    raise(number);
}

static Status dispatch(int argc, char **argv) {
    const char *name = argv[1];
    if (strcmp(name, "--version") == 0)
        return puts("mazebench " BUILD_VERSION), STATUS_DONE;
    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0 || strcmp(name, "help") == 0)
        return print_overview(stdout), STATUS_DONE;
    if (strcmp(name, "worker") == 0)
        return worker_serve();
    for (const Command *const *command = commands; *command; command++)
        if (strcmp((*command)->name, name) == 0)
            return invoke(*command, argc - 1, argv + 1);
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
                               .before_foreign_threads = topology_unpin,
                               .on_output = on_output,
                               .release_free_pages = allocator_release_free_pages,
                               .on_exhaustion = on_exhaustion};
    signal(SIGXFSZ, SIG_IGN); /* a limit on file size then fails the write, as a full disk does */
    static const int endings[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (signal(endings[i], on_signal) == SIG_IGN)
            signal(endings[i], SIG_IGN); /* as under nohup */
    return flush_output(dispatch(argc, argv));
}
