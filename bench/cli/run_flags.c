#include <unistd.h>

#include "bench/cli/run.h"

static bool take_shard(const Flag *flag, void *field, char *value) {
    (void)flag;
    Shard *shard = field;
    Span rest = span_of(value), index = span_take_until(&rest, '/');
    return parse_whole(rest, "N in --shard I/N", 1, 100000, &shard->count) &&
           parse_whole(index, "I in --shard I/N", 0, shard->count - 1, &shard->index);
}

static bool take_filter(const Flag *flag, void *field, char *value) {
    (void)flag;
    *(const char **)field = *value ? value : nullptr;
    return true;
}

static bool terminal_has_colours() {
    const char *terminal = getenv("TERM");
    return isatty(STDOUT_FILENO) && terminal && strcmp(terminal, "dumb") != 0 &&
           !getenv("NO_COLOR");
}

static bool take_colour(const Flag *flag, void *field, char *value) {
    *(bool *)field = terminal_has_colours();
    return (value && strcmp(value, "auto") == 0) || take_switch(flag, field, value);
}

/* An older version of a user's file is planned beside the new one. Another build is only run. */
static bool take_against(const Flag *flag, void *options, char *value) {
    RunOptions *run = options;
    run->plan.old_version = is_plugin(value) ? value : nullptr;
    return take_text(flag, &run->against, value);
}

static const char *const format_names[] = {"console", "json", "csv", nullptr};

static const Flag suite_flag = {"suite", "NAME|FILE", "a suite from `list`, or your own file",
                                take_text, FIELD(RunOptions, plan.suite)};

static const Flag flags[] = {
    {"sanitize", nullptr, "first check your own queues and searches under ASan and UBSan",
     take_switch, FIELD(RunOptions, plan.sanitizes)},
    {"explain", nullptr,
     "add each queue's latencies, instructions, cache misses and mispredictions", take_switch,
     FIELD(RunOptions, plan.explains)},
    {"against", "FILE", "compare with an older version of your .c or .cpp file, or of mazebench",
     take_against, .shapes_output = true},
    {"label", "TEXT", "a name for this run, which reports show", take_text,
     FIELD(RunOptions, label), .shapes_output = true},
    THRESHOLD_FLAG(RunOptions, threshold),
    {"placement", "WHERE", "compact fills one socket first; spread takes turns", take_choice,
     FIELD(RunOptions, plan.placement), .choices = placement_names},
    {"memory", "POLICY", "first-touch, local or interleave", take_choice,
     FIELD(RunOptions, plan.pages), .choices = page_policy_names},
    {"resume", nullptr, "finish the interrupted run that had the same flags", take_switch,
     FIELD(RunOptions, resumes)},
    {"shard", "I/N", "run share I of N, from 0", take_shard, FIELD(RunOptions, plan.shard)},
    {"benchmark_filter", "REGEX",
     "only names that match; after a leading -, only those that do not", take_filter,
     FIELD(RunOptions, plan.filter)},
    {"benchmark_list_tests", nullptr, "print the names and stop", take_switch,
     FIELD(RunOptions, plan.lists_only)},
    {"benchmark_dry_run", nullptr, "check every answer, and time just one iteration of each",
     take_switch, FIELD(RunOptions, is_dry)},
    {"benchmark_enable_random_interleaving", nullptr,
     "on by default; =false takes one benchmark at a time", take_switch,
     FIELD(RunOptions, interleaves)},
    {"benchmark_perf_counters", "LIST", "such as cycles,instructions,cache-misses,branch-misses",
     take_text, FIELD(RunOptions, counters)},
    {"benchmark_context", "KEY=VALUE,...", "more to keep in the results' context; may repeat",
     add_settings, FIELD(RunOptions, context), .shapes_output = true},
    {"benchmark_format", "FORMAT", "console, json or csv, for standard output", take_choice,
     FIELD(RunOptions, format), .choices = format_names, .shapes_output = true},
    {"benchmark_out", "FILE", "the results file (default a new one under results/)", take_text,
     FIELD(RunOptions, output), .is_dash_o = true, .shapes_output = true},
    {"benchmark_out_format", "FORMAT", "json, csv or console (default json, or csv for NAME.csv)",
     take_choice, FIELD(RunOptions, out_format), .choices = format_names, .shapes_output = true},
    {"benchmark_report_aggregates_only", nullptr,
     "export only the aggregates, and keep the samples in NAME.samples.json", take_switch,
     FIELD(RunOptions, reports_aggregates_only), .shapes_output = true},
    {"benchmark_display_aggregates_only", nullptr, "only the aggregates on standard output",
     take_switch, FIELD(RunOptions, displays_aggregates_only), .shapes_output = true},
    {"benchmark_time_unit", "UNIT", "ns, us, ms or s", take_choice, FIELD(RunOptions, time_unit),
     .choices = time_unit_names, .shapes_output = true},
    {"benchmark_color", nullptr, "=true, =false or =auto (the default), for the table", take_colour,
     FIELD(RunOptions, is_coloured), .shapes_output = true},
    {"benchmark_counters_tabular", nullptr, "counters have columns either way", take_switch,
     FIELD(RunOptions, counters_are_tabular), .shapes_output = true},
    {},
};

void declare_run_flags(Bindings *bindings, void *context) {
    RunOptions *options = context;
    *options = (RunOptions){.plan.block = block_default(),
                            .out_format = FORMAT_BY_NAME,
                            .time_unit = UNIT_ANY,
                            .is_coloured = terminal_has_colours(),
                            .threshold = DEFAULT_THRESHOLD,
                            .interleaves = true};
    bind_flag(bindings, &suite_flag, options);
    bind_block(bindings, &options->plan.block);
    bind_flags(bindings, flags, options);
}
