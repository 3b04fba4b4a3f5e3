#include "bench/results/comparison.h"

#include "tests/bench/records.h"

static Results old, new;
static Comparison comparison;

static void clear() {
    comparison_free(&comparison);
    results_free(&old);
    results_free(&new);
    comparison = (Comparison){};
}

TestSuite(comparison, .fini = clear);

Test(comparison, the_change_is_the_ratio_of_the_times_shown) {
    for (uint64_t seed = 0; seed < 200; seed++, clear()) {
        uint64_t random = random_mix(seed);
        Record *sides[] = {add_replay(&old, "w", "a", 100), add_replay(&new, "w", "a", 100)};
        for (size_t i = 0; i < 20; i++)
            sides[i % 2]->samples.at[i / 2].real_time *= random_below(&random, 2) ? 1 : 3;
        comparison = compare_results(&old, &new, 0.05, seed % 2);
        const Change *change = comparison.changes.at;
        ASSERT_CLOSE(change->ratio.value, change->new_time / change->old_time);
    }
}

Test(comparison, the_floor_is_no_rival) {
    add_replay(&old, "w", "a", 100);
    add_replay(&old, "w", "floor", 1);
    add_replay(&new, "w", "a", 50);
    add_replay(&new, "w", "floor", 9);
    comparison = compare_results(&old, &new, 0.05, false);
    cr_assert(comparison.has_passed && comparison.changes.count == 1 && comparison.added == 0);
    cr_assert_eq(comparison.changes.at[0].time, TIME_FASTER);
    ASSERT_CLOSE(comparison.geometric_mean, 0.5);
}

Test(comparison, only_the_same_input_in_the_same_loop_is_compared) {
    const Checksums differing[] = {
        {2, 1, 1, 1, 1}, {1, 2, 1, 1, 1}, {1, 1, 2, 1, 1}, {1, 1, 1, 2, 2}, {}, {1, 1, 1, 1, 1}};
    for (size_t i = 0; i < COUNT_OF(differing); i++, clear()) {
        Facts *before = &add_search(&old, "m", "k", 100)->facts,
              *after = &add_search(&new, "m", "k", 100)->facts;
        before->checksums = (Checksums){1, 1, 1, 1, 1};
        after->checksums = differing[i];
        before->batches = true;
        after->batches = i != 5;
        comparison = compare_results(&old, &new, 0.05, false);
        cr_assert_eq(comparison.has_passed, i == 3 || i == 4, "case %zu", i);
        cr_assert_eq(comparison.changes.count + comparison.losses.count, 1);
    }
}

Test(comparison, memory_is_compared_only_where_it_was_counted_alike) {
    for (int method = 1; method <= 2; method++, clear()) {
        add_replay(&old, "w", "a", 100)->facts.max_bytes_used = 1000;
        add_replay(&new, "w", "a", 100)->facts.max_bytes_used = 2000;
        new.context = json_pack("{s:i}", "method_version", method);
        comparison = compare_results(&old, &new, 0.05, false);
        cr_assert_eq(comparison.changes.at[0].memory, method == 1 ? MEMORY_LARGER : MEMORY_UNKNOWN);
    }
}
