#include "bench/results/statistics.h"

#include <math.h>
#include <string.h>

#include "core/memory.h"

/* An interruption only ever adds time, and to few samples. */
static const double outlier_share = 0.2;

double mean_of(const double *values, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += values[i];
    return sum / (double)count;
}

double deviation_of(const double *values, size_t count) {
    double mean = mean_of(values, count), squares = 0;
    for (size_t i = 0; i < count; i++)
        squares += (values[i] - mean) * (values[i] - mean);
    return count > 1 ? sqrt(squares / (double)(count - 1)) : 0;
}

static int compare_reals(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double *sorted_copy(const double *values, size_t count) {
    double *sorted = memcpy(ALLOCATE(double, count), values, count * sizeof *values);
    qsort(sorted, count, sizeof *sorted, compare_reals);
    return sorted;
}

double quantile_of(const double *values, size_t count, double share) {
    double *sorted = sorted_copy(values, count), place = share * (double)(count - 1);
    double below = sorted[(size_t)place], above = sorted[(size_t)ceil(place)];
    free(sorted);
    return below + (above - below) * (place - floor(place));
}

Estimate trimmed_mean(const double *values, size_t count, double trim) {
    const size_t cut =
        count < 7 ? 0 : (size_t)(trim * (double)count); /* fewer have none to spare */
    const double kept = (double)(count - 2 * cut);
    double *sorted = sorted_copy(values, count);
    Estimate estimate = {mean_of(sorted + cut, count - 2 * cut), 0, kept - 1};
    for (size_t i = 0; i < cut; i++) {
        sorted[i] = sorted[cut];
        sorted[count - 1 - i] = sorted[count - 1 - cut];
    }
    if (count > 1)
        estimate.variance =
            pow(deviation_of(sorted, count), 2) * (double)(count - 1) / (kept * (kept - 1));
    free(sorted);
    return estimate;
}

Estimate estimate_sum(Estimate a, double weight, Estimate b) {
    b.variance *= weight * weight;
    Estimate sum = {a.value + weight * b.value, a.variance + b.variance,
                    fmin(a.freedom, b.freedom)};
    if (sum.freedom > 0 && sum.variance > 0)
        sum.freedom = sum.variance * sum.variance /
                      (a.variance * a.variance / a.freedom + b.variance * b.variance / b.freedom);
    return sum;
}

/* The chance that Student's t is within sqrt(freedom) * tan(angle) of 0 (Abramowitz and Stegun,
 * 26.7.3 and 26.7.4). */
static double chance_within(double angle, int freedom) {
    double term = freedom % 2 ? cos(angle) : 1, sum = 0;
    for (int k = freedom % 2; k < freedom - 1; k += 2) {
        sum += term;
        term *= cos(angle) * cos(angle) * (k + 1) / (k + 2);
    }
    return freedom % 2 ? (angle + sin(angle) * sum) / M_PI_2 : sin(angle) * sum;
}

double margin_of(Estimate estimate, double risk) {
    if (!(estimate.freedom > 0))
        return INFINITY;
    const int freedom =
        (int)fmin(fmax(estimate.freedom + 1e-9, 1), 120); /* rounding down errs wide */
    double angle = 0;
    for (int halving = 1; halving <= 32; halving++)
        angle += chance_within(angle + ldexp(M_PI_2, -halving), freedom) < 1 - risk
                     ? ldexp(M_PI_2, -halving)
                     : 0;
    return sqrt(freedom * estimate.variance) * tan(angle);
}

Estimate robust_mean(const double *values, size_t count) {
    return trimmed_mean(values, count, outlier_share);
}

Estimate with_deviation(Estimate estimate, double deviation) {
    const double as_if_known = 1000;
    return estimate_sum(estimate, 1, (Estimate){0, deviation * deviation, as_if_known});
}

Ratio ratio_of(Estimate log_ratio) {
    const double margin = margin_of(log_ratio, 0.05);
    return (Ratio){exp(log_ratio.value), isfinite(margin) ? exp(log_ratio.value - margin) : NAN,
                   isfinite(margin) ? exp(log_ratio.value + margin) : NAN};
}

bool ratio_excludes_one(Ratio ratio) {
    return ratio.low > 1 || ratio.high < 1;
}
