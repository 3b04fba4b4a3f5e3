#include "bench/plan/context.h"

#include <ctype.h>
#include <sys/utsname.h>
#include <time.h>
#include <unistd.h>

#include "bench/machine/allocator.h"
#include "bench/machine/counters.h"
#include "bench/results/json.h"
#include "bench/system.h"
#include "build_info.h"
#include "core/checksum.h"
#include "core/parallel.h"

typedef struct {
    char text[256];
} SystemLine;

/* The rest of the first line that starts with `label`. */
static SystemLine read_line(const char *path, const char *label) {
    SystemLine found = {"unavailable"};
    Bytes bytes;
    if (!file_read(path, &bytes))
        return found;
    Lines lines = lines_of(bytes);
    for (Span line; lines_next(&lines, &line);)
        if (strncmp(line.at, label, strlen(label)) == 0) {
            line.at += strlen(label);
            snprintf(found.text, sizeof found.text, "%.*s", (int)span_length(line), line.at);
            break;
        }
    free(bytes.at);
    return found;
}

/* The load average lags by a minute and counts our own build, so look at what runs right now. */
static double other_running_tasks() {
    enum { LOOKS = 8 };
    double running = 0;
    for (int look = 0; look < LOOKS; look++, usleep(2000))
        running += read_figure("/proc", "stat", "procs_running") - 1;
    return running / LOOKS;
}

static json_t *describe_topology() {
    const Topology *machine = topology();
    json_t *caches = json_array(), *order = json_array(), *nodes = json_array();
    for (const CacheLevel *cache = machine->caches; cache < machine->caches + machine->cache_count;
         cache++)
        json_array_append_new(
            caches, json_pack("{s:s, s:i, s:I, s:i}", "type", cache->type, "level", cache->level,
                              "size", (json_int_t)cache->bytes, "num_sharing", cache->sharing));
    for (int i = 0; i < machine->cpus; i++) {
        json_array_append_new(order, json_integer(machine->cpu_order[i]));
        json_array_append_new(nodes, json_integer(machine->numa_node[i]));
    }
    return json_pack("{s:o, s:i, s:i, s:i, s:i, s:i, s:i, s:o, s:o, s:o}", "processor",
                     json_of_text(machine->processor), "num_cpus", machine->cpus, "usable_cpus",
                     parallel_usable_cpus(), "cores", machine->cores, "sockets", machine->sockets,
                     "cores_in_first_socket", machine->cores_in_first_socket, "numa_nodes",
                     machine->numa_nodes, "caches", caches, "pinned_cpus", order,
                     "numa_node_of_cpus", nodes);
}

static void add_warning(json_t *context, bool applies, const char *text) {
    if (applies)
        json_array_append_new(json_object_get(context, "warnings"), json_string(text));
}

static void describe_system(json_t *context) {
    struct utsname system;
    uname(&system);
    set_text(context, "host_name", system.nodename);
    set_text(context, "kernel", system.release);
    double load[3] = {};
    getloadavg(load, 3);
    json_object_set_new(context, "load_avg", json_pack("[f, f, f]", load[0], load[1], load[2]));
    set_count(
        context, "mhz_per_cpu",
        (uint64_t)strtod(strchrnul(read_line("/proc/cpuinfo", "cpu MHz").text, ' '), nullptr));
    const SystemLine governor =
                         read_line("/sys/devices/system/cpu/cpu0/cpufreq/scaling_governor", ""),
                     huge_pages = read_line("/sys/kernel/mm/transparent_hugepage/enabled", "");
    bool scales =
        strcmp(governor.text, "performance") != 0 && strcmp(governor.text, "unavailable") != 0;
    set_text(context, "governor", governor.text);
    set_text(context, "huge_pages", huge_pages.text);
    json_object_set_new(context, "cpu_scaling_enabled", json_boolean(scales));
    add_warning(context, scales, "the CPU governor is not 'performance', so times will vary");
    add_warning(context, strstr(huge_pages.text, "[never]"),
                "transparent huge pages are off, so large searches are slower");
    add_warning(context, other_running_tasks() > 0.6, "the machine is busy with other work");
}

static void describe_counters(json_t *context, unsigned wanted, bool were_asked_for) {
    const unsigned available = counters_open(wanted);
    counters_close();
    for (int i = 0; i < MOST_COUNTERS; i++) {
        if (wanted >> i & 1)
            set_text(json_object_get(context, "perf_counters"), counter_names[i],
                     available >> i & 1 ? "available" : "unavailable");
        if (!((wanted & ~available) >> i & 1))
            continue;
        set_text(member_of(context, "perf_counter_errors", json_object), counter_names[i],
                 counter_obstacle(i));
        if (were_asked_for)
            tell("cannot count %s: %s", counter_names[i], counter_obstacle(i));
    }
}

static void append_quoted(char **text, const char *word) {
    const bool is_plain =
        *word &&
        !word[strspn(word,
                     "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,:/@%")];
    append_text(text, "%s", is_plain ? "" : "'");
    for (Span rest = span_of(word); rest.at < rest.end;) {
        Span piece = span_take_until(&rest, '\'');
        append_text(text, "%.*s%s", (int)span_length(piece), piece.at, *piece.end ? "'\\''" : "");
    }
    append_text(text, "%s", is_plain ? "" : "'");
}

/* As one would type it to a shell. The caller frees it. */
static char *quoted_command(RunFacts run) {
    char *text = nullptr;
    for (const GivenFlag *given = run.given->at;
         given < run.given->at + run.given->count && given->is_from_environment; given++) {
        for (const char *at = given->flag->name; *at; at++)
            append_text(&text, "%c", toupper(*at));
        append_text(&text, "=");
        append_quoted(&text, given->value);
        append_text(&text, " ");
    }
    append_text(&text, "mazebench");
    for (char *const *word = run.command; *word; word++) {
        append_text(&text, " ");
        append_quoted(&text, *word);
    }
    return text;
}

/* Each is also a key of the context itself, as in Google Benchmark, unless that key is ours. */
static void add_settings_to(json_t *context, const TextList *settings) {
    for (size_t i = 0; i < settings->count; i++) {
        char *text = valid_text(settings->at[i]);
        for (Span rest = span_of(text); span_length(rest) > 0;) {
            Span value = span_take_until(&rest, ',');
            const Span key = span_take_until(&value, '=');
            json_object_setn_new(member_of(context, "user_context", json_object), key.at,
                                 span_length(key), json_stringn(value.at, span_length(value)));
        }
        free(text);
    }
    json_object_update_missing(context, json_object_get(context, "user_context"));
}

static void add_commits(json_t *context, const Plan *plan) {
    for (size_t i = 0; i < plan->plugins.count; i++) {
        char *commit = plugin_commit(plan->plugins.at[i]);
        if (commit)
            set_text(member_of(context, "commits", json_object), plan->plugins.at[i]->name, commit);
        free(commit);
    }
}

json_t *describe_context(const PlanRequest *request, const Plan *plan, RunFacts run) {
    char date[40];
    strftime(date, sizeof date, "%FT%T+00:00", gmtime(&(time_t){time(nullptr)}));
    json_t *context = json_pack(
        "{s:i, s:s, s:s, s:s, s:s, s:s, s:s, s:s, s:s, s:s, s:b, s:[], s:{}, s:{}}",
        "format_version", RESULTS_VERSION, "date", date, "executable", "mazebench",
        "mazebench_version", BUILD_VERSION, "compiler", BUILD_COMPILER, "flags", BUILD_FLAGS,
        "library_build_type", BUILD_IS_OPTIMISED ? "release" : "debug", "placement",
        placement_names[request->placement], "memory", page_policy_names[request->pages], "pinning",
        topology_pins_threads() ? "hwloc" : "the user's OpenMP settings", "interleaved",
        run.interleaves, "warnings", "papers", "perf_counters");
    char *typed = quoted_command(run);
    set_text(context, "command", typed);
    free(typed);
    set_text(context, "plan", checksum_shown(plan->checksum).text);
    set_text(context, "build_checksum", checksum_shown(checksum_file(0, own_program())).text);
    set_count(context, "method_version", METHOD_VERSION);
    json_object_update_new(context, describe_topology());
    describe_system(context);
    static const char *const variables[] = {"CC",
                                            "CXX",
                                            "CFLAGS",
                                            "CXXFLAGS",
                                            "LDLIBS",
                                            "OMP_NUM_THREADS",
                                            "OMP_PROC_BIND",
                                            "OMP_PLACES",
                                            "MALLOC_CONF"};
    for (size_t i = 0; i < COUNT_OF(variables); i++)
        set_text(context, variables[i], getenv(variables[i]));
    describe_counters(context, run.counters, run.were_counters_asked_for);
    add_warning(context, !BUILD_IS_OPTIMISED || !allocator_is_metered(),
                "this build is not optimised, or has sanitizers");
    if (request->shard.count) {
        set_count(context, "shard", request->shard.index);
        set_count(context, "shard_count", request->shard.count);
    }
    add_warning(context, run.is_dry, "this is a dry run, so its times mean little");
    set_text(context, "label", run.label);
    add_commits(context, plan);
    add_settings_to(context, run.settings);
    return context;
}
