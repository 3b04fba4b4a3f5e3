#include "bench/cli/resume.h"

#include <glob.h>

#include "bench/results/identity.h"
#include "bench/results/json.h"
#include "bench/results/results_json.h"
#include "bench/system.h"
#include "core/error.h"

static bool is_same_plan(const json_t *earlier, const json_t *context) {
    return strcmp(text_in(earlier, "plan"), text_in(context, "plan")) == 0 &&
           json_integer_value(json_object_get(earlier, "shard")) ==
               json_integer_value(json_object_get(context, "shard")) &&
           json_integer_value(json_object_get(earlier, "shard_count")) ==
               json_integer_value(json_object_get(context, "shard_count"));
}

char *resume_find(const json_t *context) {
    glob_t found;
    char *path = nullptr;
    for (size_t i = glob("results/*.json", 0, nullptr, &found) == 0 ? found.gl_pathc : 0;
         !path && i-- > 0;) {
        Results results;
        if (results_load(found.gl_pathv[i], &results) && is_same_plan(results.context, context))
            path = copy_text(found.gl_pathv[i]);
        results_free(&results);
    }
    globfree(&found);
    if (!path)
        error_set("there is no run with these flags under results/ to resume; name its file with "
                  "--benchmark_out");
    return path;
}

static bool check_inputs(const Results *earlier, const Plan *plan) {
    Identities known = {};
    identities_add(&known, earlier);
    bool valid = true;
    for (const Group *group = plan->groups.at; group < plan->groups.at + plan->groups.count;
         group++)
        for (size_t i = 0; valid && i < group->benchmarks.count; i++)
            valid = identities_check(&known, &group->benchmarks.at[i].record);
    identities_free(&known);
    return valid;
}

static bool check_same_run(const Results *earlier, const char *path, const Plan *plan,
                           const json_t *context) {
    if (!is_same_plan(earlier->context, context))
        return FAIL("%s is from a run with other benchmarks; resume it with its own flags: %s",
                    path, text_in(earlier->context, "command"));
    if (!check_inputs(earlier, plan))
        return FAIL("%s cannot be resumed, since in its run %s; run again without --resume", path,
                    error_message());
    const char *build = text_in(earlier->context, "build_checksum");
    if (*build && strcmp(build, text_in(context, "build_checksum")) != 0)
        return FAIL("%s is from another build of mazebench; run again without --resume", path);
    note_missing_checksums(earlier, path);
    return true;
}

bool resume_from(const char *path, Plan *plan, Results *results) {
    Results earlier;
    if (!results_load(path, &earlier) || !check_same_run(&earlier, path, plan, results->context)) {
        results_free(&earlier);
        return false;
    }
    plan_drop_finished(plan, &earlier);
    json_array_append(member_of(earlier.context, "resumed", json_array), results->context);
    earlier.shown = results->shown;
    results_free(results);
    *results = earlier;
    return true;
}
