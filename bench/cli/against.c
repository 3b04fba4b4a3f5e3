/* Sets two versions against each other in rounds. A round runs both in fresh processes, and each
 * benchmark's median in it is one sample. */
#include "bench/cli/destination.h"
#include "bench/plan/versions.h"
#include "bench/results/comparison.h"
#include "bench/results/identity.h"
#include "bench/results/json.h"
#include "bench/results/results_json.h"
#include "core/error.h"

enum { DEFAULT_ROUNDS = 10, SAMPLES_IN_A_ROUND = 5 };

/* Through its public command line. The caller frees the results, even on failure. */
static bool run_build(const Invocation *call, const char *program, Results *results) {
    TextList command = {};
    LIST_APPEND(command, copy_text(program));
    LIST_APPEND(command, copy_text("run"));
    for (const GivenFlag *given = call->given.at; given < call->given.at + call->given.count;
         given++)
        if (!given->flag->shapes_output)
            LIST_APPEND(command, format_text("--%s%s%s", given->flag->name, given->value ? "=" : "",
                                             given->value ? given->value : ""));
    LIST_APPEND(command, format_text("--benchmark_repetitions=%d", SAMPLES_IN_A_ROUND));
    LIST_APPEND(command, copy_text("--benchmark_format=json"));
    LIST_APPEND(command, copy_text("--benchmark_out=/dev/null"));
    LIST_APPEND(command, nullptr);
    Bytes printed = {}, said = {};
    *results = (Results){};
    const int status = process_run(command.at, &printed, &said);
    const bool is_done =
        (status == STATUS_DONE || status == STATUS_FAILED) && results_parse(printed, results);
    if (!is_done && status >= 0)
        error_set("%s did not finish its run (status %d)\n%s", program, status, said.at);
    free(printed.at);
    free(said.at);
    text_list_free(&command);
    return is_done;
}

/* The sample of median time, so that its other figures go with that time. */
static Sample median_sample(const Record *record) {
    const double median = record_time_quantile(record, 0.5);
    const Sample *sample = record->samples.at;
    while (sample + 1 < record->samples.at + record->samples.count && sample->real_time != median)
        sample++;
    return *sample;
}

/* A benchmark that went wrong in any round is not measured. */
static void add_round(Record *total, const Record *round) {
    if (total->status != BENCHMARK_MEASURED)
        return;
    if (round->status == BENCHMARK_MEASURED) {
        LIST_APPEND(total->samples, median_sample(round));
        return;
    }
    record_free(total);
    *total = record_like(round);
    total->status = round->status;
    total->reason = copy_text(round->reason);
}

static bool add_rounds(Results *side, const Results *round) {
    Identities known = {};
    Names names;
    identities_add(&known, side);
    free(results_index(side, &names));
    bool valid = true;
    for (size_t i = 0; valid && i < round->records.count; i++) {
        const Record *record = &round->records.at[i];
        const size_t index = names_add(&names, record->label.name);
        if (index >= side->records.count)
            LIST_APPEND(side->records, record_like(record));
        add_round(&side->records.at[index], record);
        valid = identities_check(&known, record);
    }
    side->context = side->context ? side->context : json_incref(round->context);
    if (json_object_size(json_object_get(round->context, "papers")) > 0)
        json_object_set(side->context, "papers", json_object_get(round->context, "papers"));
    identities_free(&known);
    names_free(&names);
    if (!valid)
        error_locate("in an earlier round");
    return valid;
}

/* Old, new, new, old: a steady drift then falls on both alike. */
static bool alternate_builds(const Invocation *call, const char *old_program, uint64_t rounds,
                             Results *new) {
    bool valid = true;
    for (uint64_t turn = 0; valid && turn < 2 * rounds; turn++) {
        const bool is_new = (turn + 1) / 2 % 2;
        show_progress("round %d of %d", (int)turn / 2 + 1, (int)rounds);
        Results round;
        valid = run_build(call, is_new ? own_program() : old_program, &round) &&
                add_rounds(is_new ? new : new->against, &round);
        results_free(&round);
    }
    return valid;
}

/* Each version's context has its own commit, under the new one's name. */
static json_t *part_commits(const Plan *plan, json_t *context) {
    json_t *old = json_deep_copy(context);
    json_object_del(old, "commits");
    json_t *commits = json_object_get(context, "commits"),
           *commit = json_object_get(commits, OLD_VERSION);
    if (commit)
        json_object_set(member_of(old, "commits", json_object), versions_newer(plan)->name, commit);
    json_object_del(commits, OLD_VERSION);
    return old;
}

/* The two files are rivals in each worker, so their samples are interleaved too. */
static bool interleave_files(Plan *plan, Supervisor *supervisor, uint64_t rounds, Results *new) {
    new->against->context = part_commits(plan, new->context);
    supervisor->total *= rounds;
    bool valid = true;
    for (uint64_t round = 0; valid && round < rounds; round++) {
        Results both = {.context = json_incref(new->context), .shown = new->shown}, old = {};
        supervisor->results = &both;
        for (size_t i = 0; i < plan->groups.count && !interrupted_by; i++)
            supervise_group(supervisor, &plan->groups.at[i]);
        supervisor->explains = false; /* only the first round's facts are kept */
        versions_part(plan, &both, &old);
        valid = (!interrupted_by || FAIL("interrupted, so nothing is compared")) &&
                add_rounds(new, &both) && add_rounds(new->against, &old);
        results_free(&both);
        results_free(&old);
    }
    supervisor->results = new;
    return valid;
}

static void tell_old_faults(const Results *old) {
    for (size_t i = 0; i < old->records.count; i++)
        if (record_is_fault(&old->records.at[i])) {
            tell("the old version is not timed on %s: %s", old->records.at[i].label.name,
                 old->records.at[i].reason);
            return;
        }
}

Status run_against(const Invocation *call, const RunOptions *options, Plan *plan,
                   Supervisor *supervisor, Destination *destination) {
    Results *new = supervisor->results;
    new->against = ALLOCATE_ZEROED(Results, 1);
    const uint64_t asked = options->is_dry ? 1 : options->plan.block.effort.repetitions,
                   rounds = asked ? asked : DEFAULT_ROUNDS;
    if (!options->is_dry)
        plan_set_repetitions(plan, SAMPLES_IN_A_ROUND, false);
    const bool has_run = plan->new_version ? interleave_files(plan, supervisor, rounds, new)
                                           : alternate_builds(call, options->against, rounds, new);
    clear_progress();
    if (!has_run)
        return refuse();
    tell_old_faults(new->against);
    set_flag(new->context, "complete", true);
    Comparison comparison = compare_results(new->against, new, options->threshold, true);
    comparison_print(stdout, &comparison, options->format == FORMAT_JSON);
    const Status status = comparison.has_passed ? STATUS_DONE : STATUS_FAILED;
    comparison_free(&comparison);
    return destination_finish(destination, new) ? status : refuse();
}
