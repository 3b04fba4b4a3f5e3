/* Alternates two builds, through the public command line of each. A round is one fresh run of
 * both, and each benchmark's median in it is one sample. */
#include "bench/cli/run.h"
#include "bench/results/comparison.h"
#include "bench/results/identity.h"
#include "bench/results/results_json.h"
#include "core/error.h"

enum { DEFAULT_ROUNDS = 10 };

static bool is_against_flag(const char *word) {
    size_t length = strcspn(word, "=");
    return length > 2 && strncmp(word, "--against", length) == 0;
}

/* The caller frees the results, even on failure. */
static bool run_once(const Invocation *call, const char *program, Results *results) {
    TextList command = {};
    LIST_APPEND(command, (char *)program);
    for (char *const *word = call->words; *word; word++)
        if (is_against_flag(*word))
            word += !strchr(*word, '=');
        else
            LIST_APPEND(command, *word);
    char *last[] = {"--benchmark_repetitions=5", "--benchmark_format=json",
                    "--benchmark_out=/dev/null", nullptr};
    for (size_t i = 0; i < COUNT_OF(last); i++)
        LIST_APPEND(command, last[i]);
    Bytes printed = {}, said = {};
    *results = (Results){};
    const int status = process_run(command.at, &printed, &said);
    const bool is_done =
        (status == STATUS_DONE || status == STATUS_FAILED) && results_parse(printed, results);
    if (!is_done && status >= 0)
        error_set("%s did not finish its run (status %d)\n%s", program, status, said.at);
    free(printed.at);
    free(said.at);
    free(command.at);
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
    identities_free(&known);
    names_free(&names);
    if (!valid)
        error_locate("in an earlier round");
    return valid;
}

static Status conclude(const RunOptions *options, const Results *new, ResultsFile *file) {
    Comparison comparison = compare_results(new->against, new, options->threshold, true);
    comparison_print(stdout, &comparison, options->format == FORMAT_JSON);
    const Status status = comparison.has_passed ? STATUS_DONE : STATUS_FAILED;
    comparison_free(&comparison);
    if (!results_file_save(file, new, json_print))
        return refuse();
    tell("the results are in %s", file->name);
    return status;
}

Status run_against(const Invocation *call, const RunOptions *options, ResultsFile *file) {
    Results new = {.against = ALLOCATE_ZEROED(Results, 1)};
    const uint64_t asked = options->plan.block.effort.repetitions,
                   rounds = asked ? asked : DEFAULT_ROUNDS;
    bool valid = true;
    /* Old, new, new, old: a steady drift then falls on both alike. */
    for (uint64_t turn = 0; valid && turn < 2 * rounds; turn++) {
        const bool is_new = (turn + 1) / 2 % 2;
        show_progress("round %d of %d", (int)turn / 2 + 1, (int)rounds);
        Results round;
        valid = run_once(call, is_new ? own_program() : options->against, &round) &&
                add_rounds(is_new ? &new : new.against, &round);
        results_free(&round);
    }
    clear_progress();
    const Status status = valid ? conclude(options, &new, file) : refuse();
    results_free(&new);
    return status;
}
