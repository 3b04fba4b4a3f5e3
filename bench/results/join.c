#include "bench/results/join.h"

#include <math.h>
#include <string.h>

#include "bench/results/identity.h"
#include "bench/results/json.h"
#include "bench/results/results_json.h"
#include "core/error.h"

bool runs_load(const TextList *paths, StoredRuns *runs) {
    bool valid = true;
    for (size_t i = 0; valid && i < paths->count; i++) {
        StoredRun run = {.path = paths->at[i]};
        valid = results_load(run.path, &run.results);
        LIST_APPEND(*runs, run);
        if (valid && paths->count > 1)
            note_missing_checksums(&run.results, run.path);
    }
    return valid;
}

void runs_free(StoredRuns *runs) {
    for (size_t i = 0; i < runs->count; i++)
        results_free(&runs->at[i].results);
    free(runs->at);
}

void runs_sort_by_date(StoredRuns *runs) {
    for (size_t i = 1; i < runs->count; i++) {
        const StoredRun run = runs->at[i];
        size_t hole = i;
        for (; hole > 0 && strcmp(text_in(runs->at[hole - 1].results.context, "date"),
                                  text_in(run.results.context, "date")) > 0;
             hole--)
            runs->at[hole] = runs->at[hole - 1];
        runs->at[hole] = run;
    }
}

static void start_from(Results *joined, Results *first) {
    joined->context = json_deep_copy(first->context);
    json_object_set_new(joined->context, "machines", json_array());
    json_object_del(joined->context, "shard");
    joined->against = first->against;
    first->against = nullptr;
}

/* Takes the part's records from it. */
static void add_part(Results *joined, Results *part, Names *names, Names *repeated) {
    json_t *machines = json_object_get(joined->context, "machines");
    const size_t first_machine = json_array_size(machines), earlier_names = names->count;
    if (json_array_extend(machines, json_object_get(part->context, "machines")) != 0)
        json_array_append(machines, part->context);
    json_object_update(member_of(joined->context, "papers", json_object),
                       json_object_get(part->context, "papers"));
    for (size_t i = 0; i < part->records.count; i++) {
        Record *record = &part->records.at[i];
        record->machine = (double)first_machine + fmax(record->machine, 0);
        if (names_add(names, record->label.name) >= earlier_names) {
            LIST_APPEND(joined->records, *record);
        } else {
            names_add(repeated, record->label.name);
            record_free(record);
        }
    }
    part->records.count = 0;
}

static void drop_other_versions(const Identities *known, Results *part) {
    size_t kept = 0;
    for (size_t i = 0; i < part->records.count; i++)
        if (identities_know_another_version(known, &part->records.at[i]))
            record_free(&part->records.at[i]);
        else
            part->records.at[kept++] = part->records.at[i];
    part->records.count = kept;
}

static bool check_inputs(const Identities *known, const StoredRun *run) {
    for (size_t i = 0; i < run->results.records.count; i++)
        if (!identities_check(known, &run->results.records.at[i]))
            return FAIL("%s cannot join the other files, in which %s", run->path, error_message());
    return true;
}

bool results_join(StoredRuns *runs, bool prefers_latest, Results *joined, Names *repeated) {
    *joined = (Results){};
    Names names = {};
    Identities known = {};
    bool valid = true;
    for (size_t i = 0; valid && i < runs->count; i++) {
        StoredRun *run = &runs->at[prefers_latest ? runs->count - 1 - i : i];
        if (prefers_latest)
            drop_other_versions(&known, &run->results);
        if (i == 0)
            start_from(joined, &run->results);
        valid = check_inputs(&known, run);
        identities_add(&known, &run->results);
        add_part(joined, &run->results, &names, repeated);
    }
    identities_free(&known);
    names_free(&names);
    return valid;
}
