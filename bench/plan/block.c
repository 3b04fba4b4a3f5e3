#include "bench/plan/block.h"

#include "bench/search_flags.h"

static bool take_sample_size(const Flag *flag, void *field, char *value) {
    SampleSize *size = field;
    if (*without_suffix(value, 'x').end)
        return parse_whole(without_suffix(value, 'x'), flag->name, 1, 1000000000,
                           &size->iterations);
    const bool valid = take_seconds(flag, &size->seconds, value);
    size->iterations = size->seconds == 0;
    return valid;
}

static const Flag subject_flags[] = {
    {"maze", "MAZE", "a file or a spec, where seed=1..10 is ten mazes; may repeat", add_to_list,
     FIELD(Block, mazes), .kind = VALUE_MAY_BE_FILE},
    {"trace", "WORKLOAD", "a trace file, a maze spec, or such as hold:size=1000; may repeat",
     add_to_list, FIELD(Block, traces), .kind = VALUE_MAY_BE_FILE},
    {"scen", "FILE", "queries from a .scen, .p2p, .ss or CSV file", take_text,
     FIELD(Block, scenario), .kind = VALUE_MAY_BE_FILE},
    {"queries", "N", "seeded pairs of start and goal; with --scen, an even sample", take_whole,
     FIELD(Block, queries), .least = 1, .most = 1e7},
    {"stage", "NAME", "gen, decode, build, prepare or search (default all but decode); may repeat",
     add_to_list, FIELD(Block, stages)},
    {"kernel", "NAME|FILE", "a search from `list`, or your own .c or .cpp file; may repeat",
     add_to_list, FIELD(Block, kernels), .kind = VALUE_MAY_BE_PLUGIN},
    {"queue", "NAME|FILE", "a queue from `list`, or your own .c or .cpp file; may repeat",
     add_to_list, FIELD(Block, queues), .kind = VALUE_MAY_BE_PLUGIN},
    {"graph", "LEVEL", "grid, corner or junction; may repeat", add_to_list, FIELD(Block, graphs)},
    {"threads", "N", "how many threads (default all); may repeat", add_threads,
     FIELD(Block, threads)},
    {},
};

static const Flag effort_flags[] = {
    {"timeout", "SECONDS", "for one pass of a benchmark (default 600)", take_seconds,
     FIELD(Effort, timeout), .least = 0.001, .most = 1e6},
    {"time-each", "SECONDS", "about how long to sample each benchmark (default 1)", take_seconds,
     FIELD(Effort, time_each), .least = 0.001, .most = 1e6},
    {"benchmark_repetitions", "N", "samples of each (default 3 to 30, by their length)", take_whole,
     FIELD(Effort, repetitions), .least = 1, .most = 100000},
    {"benchmark_min_time", "Ns|Nx", "seconds or iterations in one sample (default 0.005s)",
     take_sample_size, FIELD(Effort, sample), .most = 1e6},
    {"benchmark_min_warmup_time", "SECONDS", "run each for this long before its samples",
     take_seconds, FIELD(Effort, warmup_time), .most = 1e6},
    {},
};

Block block_default() {
    return (Block){.search = DEFAULT_SEARCH_OPTIONS};
}

void bind_block(Bindings *bindings, Block *block) {
    bind_flags(bindings, subject_flags, block);
    bind_flags(bindings, maze_flags, &block->maze);
    bind_search_flags(bindings, &block->search);
    bind_flags(bindings, effort_flags, &block->effort);
}

static TextList *list_of(Block *block, const Flag *flag) {
    return flag_repeats(flag) ? (TextList *)((char *)block + flag->offset) : nullptr;
}

Block block_copy(const Block *original) {
    Block copy = *original;
    for (const Flag *flag = subject_flags; flag->name; flag++) {
        TextList *list = list_of(&copy, flag), own = {};
        for (size_t i = 0; list && i < list->count; i++)
            LIST_APPEND(own, list->at[i]);
        if (list)
            *list = own;
    }
    return copy;
}

void block_free(Block *block) {
    for (const Flag *flag = subject_flags; flag->name; flag++)
        if (list_of(block, flag))
            free(list_of(block, flag)->at);
}
