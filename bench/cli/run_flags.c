#include "bench/cli/run.h"

static bool take_shard(const Flag *flag, void *field, char *value) {
    (void)flag;
    Shard *shard = field;
    Span rest = span_of(value), index = span_take_until(&rest, '/');
    return parse_whole(rest, "N in --shard I/N", 1, 100000, &shard->count) &&
           parse_whole(index, "I in --shard I/N", 0, shard->count - 1, &shard->index);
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
    {"against", "BINARY", "alternate with an older build, and compare", take_text,
     FIELD(RunOptions, against)},
    THRESHOLD_FLAG(RunOptions, threshold),
    {"placement", "WHERE", "compact fills one socket first; spread takes turns", take_choice,
     FIELD(RunOptions, plan.placement), .choices = placement_names},
    {"memory", "POLICY", "first-touch, local or interleave", take_choice,
     FIELD(RunOptions, plan.pages), .choices = page_policy_names},
    {"resume", nullptr, "finish the interrupted run that had the same flags", take_switch,
     FIELD(RunOptions, resumes)},
    {"shard", "I/N", "run share I of N, from 0", take_shard, FIELD(RunOptions, plan.shard)},
    {"benchmark_filter", "REGEX",
     "only names that match; after a leading -, only those that do not", take_text,
     FIELD(RunOptions, plan.filter)},
    {"benchmark_list_tests", nullptr, "print the names and stop", take_switch,
     FIELD(RunOptions, lists_only)},
    {"benchmark_enable_random_interleaving", nullptr,
     "on by default; =false takes one benchmark at a time", take_switch,
     FIELD(RunOptions, interleaves)},
    {"benchmark_perf_counters", "LIST", "such as cycles,instructions,cache-misses,branch-misses",
     take_text, FIELD(RunOptions, counters)},
    {"benchmark_format", "FORMAT", "console, json or csv, for standard output", take_choice,
     FIELD(RunOptions, format), .choices = format_names},
    {"benchmark_out", "FILE", "the results file (default a new one under results/)", take_text,
     FIELD(RunOptions, output), .is_dash_o = true},
    {"benchmark_out_format", "FORMAT", "json, csv or console, for that file", take_choice,
     FIELD(RunOptions, out_format), .choices = format_names},
    {},
};

void declare_run_flags(Bindings *bindings, void *context) {
    RunOptions *options = context;
    *options = (RunOptions){.plan.block = block_default(),
                            .out_format = FORMAT_JSON,
                            .threshold = DEFAULT_THRESHOLD,
                            .interleaves = true};
    bind_flag(bindings, &suite_flag, options);
    bind_block(bindings, &options->plan.block);
    bind_flags(bindings, flags, options);
}
