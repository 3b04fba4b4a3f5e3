#include "bench/results/history.h"

#include "bench/results/comparison.h"
#include "bench/results/json.h"
#include "bench/results/typical_time.h"

/* One record of each benchmark, borrowed from whichever run it came from. */
typedef struct {
    Results results;
    Names names;
} Album;

static void album_add(Album *album, const Results *run, bool replaces) {
    if (replaces || !album->results.context)
        album->results.context = run->context;
    for (const Record *record = run->records.at; record < run->records.at + run->records.count;
         record++) {
        if (record->status != BENCHMARK_MEASURED)
            continue;
        const size_t index = names_add(&album->names, record->label.name);
        if (index == album->results.records.count)
            LIST_APPEND(album->results.records, *record);
        else if (replaces)
            album->results.records.at[index] = *record;
    }
}

static void album_free(Album *album) {
    free(album->results.records.at);
    names_free(&album->names);
}

/* Returns how many benchmarks the two share. */
static size_t set_changes(json_t *entry, const char *key, const Album *before, const Results *run,
                          double threshold) {
    Comparison comparison = compare_results(&before->results, run, threshold, false);
    const size_t shared = comparison.changes.count;
    json_object_set_new(entry, key, comparison_to_json(&comparison));
    comparison_free(&comparison);
    return shared;
}

static json_t *describe_run(const Results *run) {
    json_t *entry = json_pack("{s:O, s:{}}", "context", run->context, "times");
    for (size_t i = 0; i < run->records.count; i++) {
        const Record *record = &run->records.at[i];
        if (record->status != BENCHMARK_MEASURED)
            continue;
        json_object_set_new(
            json_object_get(entry, "times"), record->label.name,
            with_ratio(json_object(), ratio_of(with_deviation(typical_time(record), LEAST_DRIFT))));
    }
    return entry;
}

json_t *history_to_json(const StoredRuns *runs, double threshold) {
    json_t *history = json_array();
    Album first = {}, latest = {};
    size_t shared = 0;
    for (size_t i = 0; runs->count > 1 && i < runs->count; i++) {
        const Results *run = &runs->at[i].results;
        json_t *entry = describe_run(run);
        json_array_append_new(history, entry);
        if (i > 0)
            shared += set_changes(entry, "since_last", &latest, run, threshold);
        if (i + 1 == runs->count)
            set_changes(entry, "since_first", &first, run, threshold);
        album_add(&first, run, false);
        album_add(&latest, run, true);
    }
    album_free(&first);
    album_free(&latest);
    if (shared > 0)
        return history;
    json_decref(history);
    return nullptr;
}
