#include "bench/workload.h"

#include <inttypes.h>

#include "api/load.h"
#include "bench/system.h"
#include "core/error.h"
#include "core/parallel.h"
#include "core/usage.h"
#include "gen/spec.h"
#include "kernels/queues/traces/trace_file.h"
#include "kernels/search/built_in.h"
#include "kernels/search/spy.h"

typedef enum { HEAPSORT, HOLD, DECREASE, MIXED } Synthetic;
static const char *const synthetic_names[] = {"heapsort", "hold", "decrease", "mixed", nullptr};

typedef struct {
    int kind;
    uint64_t size, seed, last_seed;
} SyntheticSpec;

/* A short workload is repeated with fresh keys up to this many inserts, so that no branch
 * predictor can learn it. */
enum { LEAST_INSERTS = 100000, DECREASES_PER_POP = 4, KEY_BITS = 32 };

static bool is_synthetic(const char *source) {
    Span rest = span_of(source);
    const Span name = span_trimmed(span_take_until(&rest, ':'));
    const char *const *known = synthetic_names;
    while (*known && !span_is(name, *known))
        known++;
    return *known && !file_exists(source);
}

static bool parse_synthetic(const char *source, SyntheticSpec *spec) {
    *spec = (SyntheticSpec){.size = 1000000, .seed = 1, .last_seed = 1};
    Span rest = span_of(source);
    bool valid =
        parse_choice(span_take_until(&rest, ':'), "workload", synthetic_names, &spec->kind);
    while (valid && span_length(rest) > 0) {
        Span value = span_take_until(&rest, ',');
        int key;
        valid = parse_choice(span_take_until(&value, '='), "key",
                             (const char *[]){"size", "seed", nullptr}, &key) &&
                (key == 0 ? parse_whole(value, "size", 1, 1000000000, &spec->size)
                          : parse_seeds(value, &spec->seed, &spec->last_seed));
    }
    double operations = (double)spec->size * (spec->kind == HEAPSORT ? 2 : 2 + DECREASES_PER_POP);
    return (valid && usage_require(trace_bytes(operations), "this workload")) ||
           FAIL_IN("%s", source);
}

bool workload_describe(const char *source, TextList *texts, WorkloadNames *names) {
    if (is_synthetic(source)) {
        SyntheticSpec spec;
        if (!parse_synthetic(source, &spec))
            return false;
        const char *family = synthetic_names[spec.kind],
                   *unseeded =
                       text_list_keep(texts, format_text("%s:size=%" PRIu64, family, spec.size));
        for (uint64_t left = spec.last_seed - spec.seed + 1; left > 0; left--, spec.seed++) {
            const char *name =
                spec.seed == 1
                    ? unseeded
                    : text_list_keep(texts, format_text("%s,seed=%" PRIu64, unseeded, spec.seed));
            LIST_APPEND(*names, (WorkloadName){name, name, unseeded, family, 0});
        }
        return true;
    }
    if (names_a_spec(source)) {
        MazeSpec spec;
        if (!spec_parse(source, &spec))
            return false;
        for (uint64_t left = spec.last_seed - spec.seed + 1; left > 0; left--, spec.seed++) {
            const char *name = text_list_keep(texts, spec_name(&spec, true));
            LIST_APPEND(*names,
                        (WorkloadName){name, name, text_list_keep(texts, spec_name(&spec, false)),
                                       "traces", 0});
        }
        return true;
    }
    Trace trace;
    bool valid = workload_load(source, &trace);
    if (valid && trace.decimals_scaled)
        tell("%s: its priorities were multiplied by 1e%u, to make them whole", source,
             trace.decimals_scaled);
    if (valid && trace.keys_are_ranks)
        tell("%s: its priorities do not fit 63 bits, so each was replaced by its rank. That keeps "
             "their order, "
             "but not the gaps that bucket and radix queues depend on",
             source);
    if (valid && trace.has_clears)
        tell("%s: each clr is replayed as a pop of every entry that is left", source);
    LIST_APPEND(*names, (WorkloadName){source, path_base_name(source), path_base_name(source),
                                       "traces", trace_checksum(&trace)});
    trace_free(&trace);
    return valid;
}

/* Writes a trace while playing it on a queue, to know what each pop gives. */
typedef struct {
    Trace *trace;
    const QueueType *type;
    void *queue;
    WordList key_of; /* by name; UINT64_MAX once popped */
    uint64_t random;
} Composer;

static void compose_insert(Composer *composer, uint64_t base) {
    uint64_t key = base + (random_next(&composer->random) >> (64 - KEY_BITS));
    composer->type->offer(composer->queue, 0,
                          (QueueEntry){key, trace_insert(composer->trace, key)});
    LIST_APPEND(composer->key_of, key);
}

static void compose_pop(Composer *composer) {
    QueueEntry entry;
    do
        entry = composer->type->pop(composer->queue);
    while (composer->trace->decreased.count > 0 && composer->key_of.at[entry.item] != entry.key);
    composer->key_of.at[entry.item] = UINT64_MAX;
    trace_pop(composer->trace, entry.item, entry.key);
}

/* Takes up to a quarter off the gap between a random item's key and the last key popped. */
static void compose_decrease(Composer *composer, uint64_t size) {
    uint64_t name = composer->key_of.count - 1 - random_below(&composer->random, size),
             *key = &composer->key_of.at[name];
    if (*key == UINT64_MAX || *key == composer->trace->last_popped)
        return;
    *key -= 1 + random_below(&composer->random, (*key - composer->trace->last_popped) / 4);
    composer->type->offer(composer->queue, 0, (QueueEntry){*key, name});
    trace_decrease(composer->trace, name, *key);
}

static void compose(SyntheticSpec spec, Trace *trace) {
    Composer composer = {
        trace, &queue_of_quickheap, nullptr, {}, random_stream(spec.seed, STREAM_WORKLOAD)};
    composer.queue = composer.type->create(0);
    do {
        for (uint64_t i = 0; i < spec.size; i++) {
            compose_insert(&composer, spec.kind == MIXED ? 0 : trace->last_popped);
            if (spec.kind == MIXED) { /* as the first half of Sanders's sequence grows a queue */
                compose_pop(&composer);
                compose_insert(&composer, 0);
            }
        }
        for (uint64_t i = 0;
             i < (spec.kind == HOLD ? greater_of(spec.size, LEAST_INSERTS) : spec.size); i++) {
            for (int j = 0; spec.kind == DECREASE && j < DECREASES_PER_POP; j++)
                compose_decrease(&composer, spec.size);
            compose_pop(&composer);
            if (spec.kind == HOLD)
                compose_insert(&composer, trace->last_popped);
        }
    } while (trace->name_count < LEAST_INSERTS);
    composer.type->destroy(composer.queue);
    free(composer.key_of.at);
}

static uint64_t record_queries(const Searcher *open, const Query *queries, size_t count,
                               Trace *trace) {
    Searcher plain = {.setup = open->setup};
    plain.setup.options.pops_singly = false;
    plain.setup.queue =
        kernel_lets_keys_fall(&open->setup) ? &queue_of_binary : &queue_of_multilevel;
    Recorder recorder = {.trace = trace,
                         .view = open->setup.graph->view,
                         .items_are_nodes = open->setup.kernel->is_textbook};
    Observer observer = {.recorder = &recorder};
    Searcher searcher = searcher_beside(&plain, &observer);
    for (size_t i = 0; i < count; i++)
        searcher_query(&searcher, queries[i]);
    searcher_close(&searcher);
    return recorder.operations;
}

uint64_t count_queue_operations(const Searcher *open, const Queries *queries) {
    return record_queries(open, queries->at, queries->count, nullptr);
}

static bool check_trace_fits(const Graph *graph) {
    if (graph->node_count >= TRACE_MOST_NAMES)
        return FAIL("the graph has too many nodes to trace");
    return usage_require(
        trace_bytes(2.0 * (double)graph->node_count) + 14.0 * (double)graph->id_count, "the trace");
}

bool trace_search(const Maze *maze, SolverRequest request, Trace *trace) {
    Solver solver;
    const bool is_ready = solver_build(&solver, maze, request) && solver_open(&solver) &&
                          check_trace_fits(&solver.graph);
    if (is_ready)
        record_queries(&solver.searcher, &maze->ends, 1, trace);
    solver_free(&solver);
    return is_ready;
}

static bool record_dijkstra(const char *spec, Trace *trace) {
    const SolverRequest request = {
        {true, LEVEL_JUNCTION}, &dijkstra_kernel, .threads = parallel_default_threads()};
    LoadedMaze loaded;
    const bool done = load_spec(spec, &(MazeOptions){}, request.threads, &loaded) &&
                      trace_search(&loaded.maze, request, trace);
    loaded_maze_free(&loaded);
    return done;
}

bool workload_load(const char *source, Trace *trace) {
    *trace = (Trace){};
    if (is_synthetic(source)) {
        SyntheticSpec spec;
        if (!parse_synthetic(source, &spec))
            return false;
        compose(spec, trace);
        return true;
    }
    if (names_a_spec(source))
        return record_dijkstra(source, trace);
    Bytes bytes;
    bool done = file_read(source, &bytes) && (trace_read(bytes, trace) || FAIL_IN("%s", source));
    free(bytes.at);
    return done;
}
