#include "bench/results/json.h"
#include "bench/results/ranking.h"
#include "bench/results/reporters.h"
#include "bench/results/results_json.h"

static json_t *placing_to_json(const Placing *placing) {
    json_t *entry = json_object(), *fields = record_to_json(placing->record);
    set_text(entry, "name", placing->name);
    set_real(entry, "time", placing->time);
    set_real(entry, "ns_per_operation", placing->ns_per_operation);
    set_real(entry, "queue_peak_bytes", placing->queue_peak_bytes);
    set_real(entry, "max_bytes_used", placing->max_bytes_used);
    set_real(entry, "length_over_shortest", placing->length_over_shortest);
    set_text(entry, "first_benchmark", placing->record->label.name);
    json_object_set_new(entry, "to_best", with_ratio(json_object(), placing->to_best));
    set_flag(entry, "memory_unknown", placing->memory_is_unknown);
    static const char *const copied[] = {
        "entry_bytes", "batches",  "has_decrease_key", "monotone_only", "kernel",
        "queue",       "peer_of",  "threads",          "optimal",       "index_bytes",
        "removes",     "key_bits", "item_bits",        "double_keys"};
    for (size_t i = 0; i < COUNT_OF(copied); i++)
        json_object_set(entry, copied[i], json_object_get(fields, copied[i]));
    json_decref(fields);
    set_count(entry, "rank", placing->rank);
    set_flag(entry, "tied", placing->is_tied);
    set_flag(entry, "may_be_fastest", placing->may_be_fastest);
    return with_ratio(entry, placing->ratio);
}

static json_t *ranking_to_json(const Ranking *ranking) {
    static const char *const kinds[] = {"kernels", "queues", "overall"};
    json_t *entries = json_array(), *missing = json_array(), *left_out = json_array(),
           *leads = json_array();
    for (size_t i = 0; i < ranking->placings.count; i++)
        json_array_append_new(entries, placing_to_json(&ranking->placings.at[i]));
    for (size_t i = 0; i < ranking->missing.count; i++) {
        const Absence *absence = &ranking->missing.at[i];
        json_array_append_new(missing,
                              json_pack("{s:s, s:s, s:s}", "name", absence->rival, "workload",
                                        absence->instance, "status", absence->status));
    }
    for (size_t i = 0; i < ranking->left_out.count; i++)
        json_array_append_new(left_out, json_string(ranking->left_out.at[i]));
    for (size_t i = 0; i < ranking->against_peers.count; i++) {
        const Lead *lead = &ranking->against_peers.at[i];
        json_array_append_new(
            leads, with_ratio(json_pack("{s:s, s:s}", "ours", lead->ours, "peer", lead->peer),
                              lead->ratio));
    }
    json_t *object = json_pack("{s:s, s:s, s:o, s:o, s:o, s:o}", "kind", kinds[ranking->kind],
                               "title", ranking->title, "missing", missing, "left_out", left_out,
                               "entries", entries, "against_peers", leads);
    json_object_set_new(object, "lead",
                        ranking->placings.count > 1
                            ? with_ratio(json_object(), ranking->placings.at[1].to_best)
                            : json_null());
    for (size_t i = 0; i < ranking->pooled.count; i++)
        json_array_append_new(member_of(object, "pooled", json_array),
                              json_string(ranking->pooled.at[i]));
    set_text(object, "baseline", ranking->placings.at[ranking->baseline].name);
    set_count(object, "workloads", ranking->workloads);
    set_count(object, "instances", ranking->instances);
    set_real(object, "floor_ns_per_operation", ranking->floor_ns_per_operation);
    set_flag(object, "pops_singly", ranking->pops_singly);
    set_flag(object, "mixes_loops", ranking->mixes_loops);
    return object;
}

json_t *rankings_to_json(const Rankings *rankings) {
    json_t *array = json_array();
    for (size_t i = 0; i < rankings->count; i++)
        json_array_append_new(array, ranking_to_json(&rankings->at[i]));
    return array;
}

void json_print(FILE *stream, const Results *results) {
    json_t *document = results_to_json(results);
    Rankings rankings = rank_results(results, nullptr);
    json_object_set_new(document, "rankings", rankings_to_json(&rankings));
    json_print_rows(stream, document);
    rankings_free(&rankings);
    json_decref(document);
}
