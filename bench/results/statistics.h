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

/* A mean that the few samples which were interrupted do not move. */
Estimate robust_mean(const double *values, size_t count);

/* With a further error, whose standard deviation is known from experience and not from the data. */
Estimate with_deviation(Estimate estimate, double deviation);

/* With its 95% interval, which is NAN if the error is unknown. */
typedef struct {
    double value, low, high;
} Ratio;

Ratio ratio_of(Estimate log_ratio);
bool ratio_excludes_one(Ratio ratio);
