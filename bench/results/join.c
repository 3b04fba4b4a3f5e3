#include "bench/results/join.h"

#include <math.h>

#include "bench/results/identity.h"
#include "bench/results/json.h"
#include "bench/results/results_json.h"
#include "core/error.h"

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

static bool check_inputs(const Identities *known, const Results *part, const char *path) {
    for (size_t i = 0; i < part->records.count; i++)
        if (!identities_check(known, &part->records.at[i]))
            return FAIL("%s cannot join the files before it, in which %s", path, error_message());
    return true;
}

bool results_join(const TextList *paths, Results *joined, Names *repeated) {
    *joined = (Results){};
    Names names = {};
    Identities known = {};
    bool valid = true;
    for (size_t i = 0; valid && i < paths->count; i++) {
        Results part;
        valid = results_load(paths->at[i], &part) && check_inputs(&known, &part, paths->at[i]);
        if (valid) {
            if (paths->count > 1)
                note_missing_checksums(&part, paths->at[i]);
            if (i == 0)
                start_from(joined, &part);
            identities_add(&known, &part);
            add_part(joined, &part, &names, repeated);
        }
        results_free(&part);
    }
    identities_free(&known);
    names_free(&names);
    return valid;
}
