#include "bench/results/typical_time.h"

#include <math.h>

/* The robust mean, over the first rounds, of the record's log time less each round's offset. */
static Estimate mean_less(const Record *record, size_t rounds, const double *offsets) {
    double *values = ALLOCATE(double, rounds);
    for (size_t round = 0; round < rounds; round++)
        values[round] = log(record->samples.at[round].real_time) - (offsets ? offsets[round] : 0);
    const Estimate mean = robust_mean(values, rounds);
    free(values);
    return mean;
}

Estimate typical_time(const Record *record) {
    return mean_less(record, record->samples.count, nullptr);
}

/* How much slower than its typical time the median rival was in each round. */
static void find_round_effects(const Record *const *rivals, size_t count, const double *times,
                               size_t rounds, double *effects) {
    double *excess = ALLOCATE(double, count);
    for (size_t round = 0; round < rounds; round++) {
        size_t present = 0;
        for (size_t i = 0; i < count; i++)
            if (round < rivals[i]->samples.count)
                excess[present++] = log(rivals[i]->samples.at[round].real_time) - times[i];
        effects[round] = quantile_of(excess, present, 0.5);
    }
    free(excess);
}

/* Fits a sample as its rival's time plus its round's effect, by turns, as in Tukey's median polish.
 * For two rivals the difference is the robust mean of their paired rounds. */
void typical_times(const Record *const *rivals, size_t count, double *times) {
    enum { TURNS = 10 };
    size_t rounds = 0;
    for (size_t i = 0; i < count; i++)
        rounds = greater_of(rounds, rivals[i]->samples.count);
    double *effects = ALLOCATE_ZEROED(double, rounds);
    for (int turn = 0; turn <= TURNS; turn++) {
        if (turn > 0)
            find_round_effects(rivals, count, times, rounds, effects);
        for (size_t i = 0; i < count; i++)
            times[i] = mean_less(rivals[i], rivals[i]->samples.count, effects).value;
    }
    free(effects);
}

Estimate paired_error(const Record *a, const Record *b) {
    const size_t rounds = lesser_of(a->samples.count, b->samples.count);
    double *others = record_times(b);
    for (size_t round = 0; round < rounds; round++)
        others[round] = log(others[round]);
    Estimate error = mean_less(a, rounds, others);
    free(others);
    error.value = 0;
    return error;
}

Estimate unpaired_error(const Record *a, const Record *b) {
    Estimate error = estimate_sum(typical_time(a), -1, typical_time(b));
    error.value = 0;
    return error;
}

/* Each bin's share of the time, over the mean share. Creating the search is spread over them. */
static void find_bin_shares(const Record *record, size_t bins, double *shares) {
    const size_t count = record->samples.count;
    double *times = ALLOCATE(double, count), in_bins = 0;
    for (size_t bin = 0; bin < bins; bin++) {
        for (size_t i = 0; i < count; i++)
            times[i] = record->samples.at[i].query_times[bin];
        in_bins += shares[bin] = quantile_of(times, count, 0.5);
    }
    const double total = fmax(record_time_quantile(record, 0.5), in_bins);
    for (size_t bin = 0; bin < bins; bin++)
        shares[bin] = ((double)bins * shares[bin] + total - in_bins) / total;
    free(times);
}

/* To first order, the error in the log of a ratio of sums is that of the mean difference of shares.
 */
Estimate query_error(const Record *a, const Record *b, size_t *bins) {
    *bins = greater_of(1, lesser_of(a->samples.at[0].query_bins, b->samples.at[0].query_bins));
    if (*bins == 1)
        return ESTIMATE_ZERO;
    double shares[MOST_QUERY_BINS], others[MOST_QUERY_BINS];
    find_bin_shares(a, *bins, shares);
    find_bin_shares(b, *bins, others);
    for (size_t bin = 0; bin < *bins; bin++)
        shares[bin] -= others[bin];
    Estimate error = trimmed_mean(shares, *bins, 0);
    error.value = 0;
    return error;
}
