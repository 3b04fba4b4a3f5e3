#include "bench/workload.h"

#include <inttypes.h>

#include "bench/catalogue.h"
#include "bench/load.h"
#include "bench/system.h"
#include "core/error.h"
#include "core/parallel.h"
#include "core/usage.h"
#include "gen/spec.h"
#include "kernels/queues/traces/trace_file.h"
#include "kernels/search/kernels.h"
#include "kernels/search/spy.h"

typedef enum { HEAPSORT, HOLD, DECREASE, MIXED } Synthetic;
static const char *const synthetic_names[] = {"heapsort", "hold", "decrease", "mixed", NULL};

typedef struct {
    int kind;
    uint64_t size, seed, last_seed;
} SyntheticSpec;

/* A short workload is repeated with fresh keys up to this many inserts, so that no branch
 * predictor can learn it. */
enum { LEAST_INSERTS = 100000, DECREASES_PER_POP = 4, KEY_BITS = 32 };

static bool is_synthetic(const char *source) {
    Span rest = span_of(source);
    return parse_choice(span_take_until(&rest, ':'), "workload", synthetic_names, &(int){0}) &&
           !file_exists(source);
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
                             (const char *[]){"size", "seed", NULL}, &key) &&
                (key == 0 ? parse_whole(value, "size", 1, 1000000000, &spec->size)
                          : parse_seeds(value, &spec->seed, &spec->last_seed));
    }
    double operations = (double)spec->size * (spec->kind == HEAPSORT ? 2 : 2 + DECREASES_PER_POP);
    return (valid && usage_require(trace_bytes(operations), "this workload")) ||
           FAIL_IN("%s", source);
}

bool workload_describe(const char *source, WorkloadNames *names) {
    if (is_synthetic(source)) {
        SyntheticSpec spec;
        if (!parse_synthetic(source, &spec))
            return false;
        const char *family = synthetic_names[spec.kind],
                   *unseeded = lasting(format_text("%s:size=%" PRIu64, family, spec.size));
        for (uint64_t left = spec.last_seed - spec.seed + 1; left > 0; left--, spec.seed++) {
            const char *name = spec.seed == 1
                                   ? unseeded
                                   : lasting(format_text("%s,seed=%" PRIu64, unseeded, spec.seed));
            LIST_APPEND(*names, (WorkloadName){name, name, unseeded, family, 0});
        }
        return true;
    }
    if (names_a_spec(source)) {
        MazeSpec spec;
        if (!spec_parse(source, &spec))
            return false;
        for (uint64_t left = spec.last_seed - spec.seed + 1; left > 0; left--, spec.seed++) {
            const char *name = lasting(spec_name(&spec, true));
            LIST_APPEND(*names,
                        (WorkloadName){name, name, lasting(spec_name(&spec, false)), "traces", 0});
        }
        return true;
    }
    Trace trace;
    bool valid = workload_load(source, &trace);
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
        trace, queue_type_named("quickheap"), NULL, {0}, random_stream(spec.seed, STREAM_WORKLOAD)};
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

uint64_t record_search(const Kernel *kernel, SearchSetup setup, const Query *queries, size_t count,
                       Trace *trace) {
    Recorder recorder = {
        .trace = trace, .view = setup.graph->view, .items_are_nodes = kernel->is_textbook};
    Observer observer = {.recorder = &recorder};
    setup.observer = &observer;
    setup.options.pops_singly = false;
    setup.queue = queue_type_named(kernel_lets_keys_fall(kernel, &setup) ? "binary" : "multilevel");
    void *search = kernel->create(&setup);
    for (size_t i = 0; i < count; i++) {
        Answer answer = {0};
        kernel->run(search, graph_node_at(setup.graph, queries[i].start),
                    graph_node_at(setup.graph, queries[i].goal), &answer);
        free(answer.path.at);
    }
    kernel->destroy(search);
    return recorder.operations;
}

static bool record_dijkstra(const char *spec, Trace *trace) {
    LoadedMaze loaded;
    Graph graph;
    const int threads = parallel_default_threads();
    bool done = load_maze(spec, &(MazeOptions){0}, threads, &loaded) &&
                graph_build(&graph, &loaded.maze,
                            (GraphRequest){LEVEL_JUNCTION, threads, &loaded.maze.ends, 1, true});
    if (done) {
        done = usage_require(trace_bytes(3.0 * (double)graph.node_count), "the trace");
        if (done)
            record_search(kernel_named("dijkstra"), (SearchSetup){.graph = &graph, .threads = 1},
                          &loaded.maze.ends, 1, trace);
        graph_free(&graph);
    }
    loaded_maze_free(&loaded);
    return done;
}

bool workload_load(const char *source, Trace *trace) {
    *trace = (Trace){0};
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
