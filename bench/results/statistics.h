/* Estimates and their intervals. docs/method.md gives the reasons. */
#pragma once

#include "core/base.h"

double mean_of(const double *values, size_t count);
double deviation_of(const double *values, size_t count);
double quantile_of(const double *values, size_t count, double share);

/* A value with the variance of its error. With no degrees of freedom, the error is unknown. */
typedef struct {
    double value, variance, freedom;
} Estimate;

/* The mean without the `trim` share at each end, with Tukey and McLaughlin's standard error. */
Estimate trimmed_mean(const double *values, size_t count, double trim);

/* a + weight * b, for independent errors, with Welch and Satterthwaite's degrees of freedom. */
Estimate estimate_sum(Estimate a, double weight, Estimate b);

#define ESTIMATE_ZERO ((Estimate){0, 0, 1})

/* Half the width of the interval that misses the true value with chance `risk`; or infinity. */
double margin_of(Estimate estimate, double risk);

/* The logarithm of a's time over b's, from the rounds that they share. */
Estimate paired_log_ratio(const double *a, const double *b, size_t rounds);
Estimate log_time(const double *times, size_t count);

/* Whether two rivals with this log ratio can be told apart. */
bool is_difference(Estimate log_ratio);
