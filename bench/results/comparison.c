#include "bench/results/comparison.h"

#include <math.h>
#include <string.h>

#include "bench/results/identity.h"
#include "bench/results/json.h"
#include "bench/results/typical_time.h"

/* Benchmarks that moved apart from each other show more drift than is assumed. */
static double drift_of(const Comparison *comparison) {
    const size_t count = comparison->changes.count;
    if (count < 8)
        return LEAST_DRIFT;
    double *changes = ALLOCATE(double, count);
    for (size_t i = 0; i < count; i++)
        changes[i] = comparison->changes.at[i].log_ratio.value;
    double middle = quantile_of(changes, count, 0.5);
    for (size_t i = 0; i < count; i++)
        changes[i] = fabs(changes[i] - middle);
    /* The lower quartile, so that real changes in most of them are not taken for drift. */
    double deviation = quantile_of(changes, count, 0.25) / 0.3186;
    free(changes);
    return fmin(fmax(LEAST_DRIFT, deviation), 3 * LEAST_DRIFT);
}

static void judge(const Comparison *comparison, Change *change) {
    const Estimate sampled = change->log_ratio,
                   with_drift = with_deviation(sampled, comparison->drift);
    const double size = fabs(sampled.value), limit = log1p(comparison->threshold),
                 allowed = 1 + comparison->threshold;
    change->ratio = ratio_of(with_drift);
    if (size > limit && size > margin_of(with_drift, 0.05 / (double)comparison->changes.count))
        change->time = sampled.value > 0 ? TIME_SLOWER : TIME_FASTER;
    else
        change->time = size + margin_of(sampled, 0.1) <= limit ? TIME_UNCHANGED : TIME_INCONCLUSIVE;
    change->memory = isnan(change->old_bytes + change->new_bytes)      ? MEMORY_UNKNOWN
                     : change->new_bytes > allowed * change->old_bytes ? MEMORY_LARGER
                     : change->old_bytes > allowed * change->new_bytes ? MEMORY_SMALLER
                                                                       : MEMORY_UNCHANGED;
}

/* The bytes that are the same in every run. What a team needs while it generates or builds depends
 * on how its threads overlap, so only what it made is compared. */
static double steady_bytes(const Comparison *comparison, const Record *record) {
    if (comparison->methods_differ || record_memory_is_unknown(record))
        return NAN;
    return record->threads > 1 && (!*record->label.kernel || record_is_preparing(record))
               ? record->facts.graph_bytes
               : record->facts.max_bytes_used;
}

/* Simulated counts are the same in every run, so any rise is real. One of a hundredth an operation
 * is too slight to matter, whatever share it is. */
static void compare_counts(const Comparison *comparison, const Explanation *old,
                           const Explanation *new, Change *change) {
    change->instructions_ratio = NAN;
    if (strcmp(old->counted_by, "simulation") != 0 || strcmp(new->counted_by, "simulation") != 0)
        return;
    const EventCounts before = old->per_operation, after = new->per_operation;
    const double allowed = 1 + comparison->threshold, slight = 0.01;
    change->instructions_ratio = after.instructions / before.instructions;
    change->more_of = after.instructions > allowed * before.instructions            ? "instructions"
                      : after.cache_misses > allowed * before.cache_misses + slight ? "cache misses"
                      : after.branch_misses > allowed * before.branch_misses + slight
                          ? "mispredictions"
                          : nullptr;
}

static Change measure_change(const Comparison *comparison, const Record *old, const Record *new) {
    double times[2] = {typical_time(old).value, typical_time(new).value};
    if (comparison->is_paired)
        typical_times((const Record *[]){old, new}, 2, times);
    Change change = {.name = new->label.name,
                     .old_time = exp(times[0]),
                     .new_time = exp(times[1]),
                     .log_ratio = (comparison->is_paired ? paired_error : unpaired_error)(new, old),
                     .old_bytes = steady_bytes(comparison, old),
                     .new_bytes = steady_bytes(comparison, new)};
    change.log_ratio.value = times[1] - times[0];
    compare_counts(comparison, &old->facts.explanation, &new->facts.explanation, &change);
    return change;
}

/* Why the two cannot be compared, or NULL. The caller frees it. */
static char *obstacle(const Record *old, const Record *new) {
    if (new->status != BENCHMARK_MEASURED)
        return copy_text(new->reason);
    if (differing_input(old, new))
        return format_text("not compared, as the runs differ in %s", differing_input(old, new));
    if (*old->label.kernel && islessgreater(old->facts.batches, new->facts.batches))
        return copy_text("not compared, as only one of the runs popped its queue in batches");
    return nullptr;
}

static bool is_compared(const Record *record) {
    return record->status == BENCHMARK_MEASURED && !record_is_floor(record);
}

static void pair_up(Comparison *comparison) {
    const Results *old = comparison->old, *new = comparison->new;
    Names names;
    size_t *index_of = results_index(new, &names);
    bool *has_partner = ALLOCATE_ZEROED(bool, new->records.count);
    for (size_t i = 0; i < old->records.count; i++) {
        const Record *before = &old->records.at[i];
        if (!is_compared(before))
            continue;
        const size_t number = names_find(&names, before->label.name);
        const Record *after = number == NAME_ABSENT ? nullptr : &new->records.at[index_of[number]];
        if (!after) {
            LIST_APPEND(comparison->losses, (Loss){before->label.name, copy_text("missing")});
            continue;
        }
        has_partner[index_of[number]] = true;
        char *reason = obstacle(before, after);
        if (reason)
            LIST_APPEND(comparison->losses, (Loss){before->label.name, reason});
        else
            LIST_APPEND(comparison->changes, measure_change(comparison, before, after));
    }
    for (size_t i = 0; i < new->records.count; i++) {
        const Record *record = &new->records.at[i];
        comparison->added += !has_partner[i] && is_compared(record);
        if (!has_partner[i] && record_is_fault(record))
            LIST_APPEND(comparison->losses, (Loss){record->label.name, copy_text(record->reason)});
    }
    free(has_partner);
    free(index_of);
    names_free(&names);
}

static double method_of(const Results *results) {
    return fmax(number_in(results->context, "method_version"), 1);
}

Comparison compare_results(const Results *old, const Results *new, double threshold,
                           bool is_paired) {
    Comparison comparison = {.old = old,
                             .new = new,
                             .threshold = threshold,
                             .is_paired = is_paired,
                             .methods_differ = method_of(old) != method_of(new)};
    pair_up(&comparison);
    comparison.drift = is_paired ? 0 : drift_of(&comparison);
    const size_t count = comparison.changes.count;
    double log_sum = 0;
    for (size_t i = 0; i < count; i++) {
        Change *change = &comparison.changes.at[i];
        judge(&comparison, change);
        comparison.regressions +=
            change->time == TIME_SLOWER || change->memory == MEMORY_LARGER || change->more_of;
        log_sum += change->log_ratio.value;
    }
    comparison.geometric_mean = count ? exp(log_sum / (double)count) : NAN;
    comparison.has_passed =
        count > 0 && comparison.regressions == 0 && comparison.losses.count == 0;
    return comparison;
}

void comparison_free(Comparison *comparison) {
    for (size_t i = 0; i < comparison->losses.count; i++)
        free(comparison->losses.at[i].reason);
    free(comparison->losses.at);
    free(comparison->changes.at);
}
