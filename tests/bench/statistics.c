#include "bench/results/statistics.h"

#include <math.h>

#include "tests/support.h"

Test(statistics, margins_match_the_t_table) {
    static const double table[][3] = {{1, 0.05, 12.706}, {2, 0.05, 4.303},  {5, 0.05, 2.571},
                                      {10, 0.01, 3.169}, {29, 0.05, 2.045}, {120, 0.1, 1.658}};
    for (size_t i = 0; i < COUNT_OF(table); i++)
        cr_assert_float_eq(margin_of((Estimate){0, 4, table[i][0]}, table[i][1]), 2 * table[i][2],
                           0.002);
    cr_assert(isinf(margin_of(log_time((double[]){5}, 1), 0.05)));
}

/* Noise of about 4%, and one sample in twenty is interrupted. */
static double noisy(uint64_t *random, double time) {
    double sum = 0;
    for (int i = 0; i < 12; i++)
        sum += (double)random_below(random, 1000) / 1000 - 0.4995;
    return time * exp(0.04 * sum) * (random_below(random, 20) == 0 ? 2 : 1);
}

Test(statistics, intervals_cover_the_truth_and_show_ten_percent) {
    uint64_t random = 1;
    int covered = 0, caught = 0, fooled = 0;
    for (int trial = 0; trial < 2000; trial++) {
        double a[30], twin[30], slow[30];
        for (int round = 0; round < 30; round++) {
            a[round] = noisy(&random, 1 + 0.05 * round);
            twin[round] = noisy(&random, 1 + 0.05 * round);
            slow[round] = noisy(&random, 1.1 * (1 + 0.05 * round));
        }
        Estimate ratio = paired_log_ratio(slow, a, 30);
        covered += fabs(ratio.value - log(1.1)) <= margin_of(ratio, 0.05);
        caught += is_difference(ratio);
        fooled += is_difference(paired_log_ratio(twin, a, 30));
    }
    cr_assert(covered > 1860 && covered < 1950 && caught > 1900 && fooled < 100, "%d %d %d",
              covered, caught, fooled);
}
