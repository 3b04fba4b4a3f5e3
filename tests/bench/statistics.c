#include "bench/results/statistics.h"

#include "tests/bench/records.h"

Test(statistics, margins_match_the_t_table) {
    static const double table[][3] = {{1, 0.05, 12.706}, {2, 0.05, 4.303},  {5, 0.05, 2.571},
                                      {10, 0.01, 3.169}, {29, 0.05, 2.045}, {120, 0.1, 1.658}};
    for (size_t i = 0; i < COUNT_OF(table); i++)
        cr_assert_float_eq(margin_of((Estimate){0, 4, table[i][0]}, table[i][1]), 2 * table[i][2],
                           0.002);
    cr_assert(isinf(margin_of(robust_mean((double[]){5}, 1), 0.05)));
}

/* Noise of about 4%, and one sample in twenty is interrupted. */
static double noisy(uint64_t *random, double time) {
    return time * exp(0.04 * random_normal(random)) * (random_below(random, 20) == 0 ? 2 : 1);
}

Test(statistics, intervals_cover_the_truth_and_show_ten_percent) {
    uint64_t random = 1;
    int covered = 0, caught = 0, fooled = 0;
    for (int trial = 0; trial < 2000; trial++) {
        double slow[30], twin[30];
        for (int round = 0; round < 30; round++) {
            const double time = noisy(&random, 1);
            twin[round] = log(noisy(&random, 1) / time);
            slow[round] = log(noisy(&random, 1.1) / time);
        }
        const Ratio ratio = ratio_of(robust_mean(slow, 30));
        covered += ratio.low <= 1.1 && ratio.high >= 1.1;
        caught += ratio_excludes_one(ratio);
        fooled += ratio_excludes_one(ratio_of(robust_mean(twin, 30)));
    }
    cr_assert(covered > 1860 && covered < 1950 && caught > 1900 && fooled < 140, "%d %d %d",
              covered, caught, fooled);
}
