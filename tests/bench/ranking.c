#include "bench/results/ranking.h"

#include "tests/bench/records.h"

static Results results;
static Rankings rankings;

static void clear() {
    rankings_free(&rankings);
    results_free(&results);
    rankings = (Rankings){};
}

TestSuite(ranking, .fini = clear);

static const Ranking *rank(size_t expected, const char *baseline) {
    rankings = rank_results(&results, baseline);
    cr_assert_eq(rankings.count, expected, "%zu rankings", rankings.count);
    return rankings.at;
}

/* As "1a 2=b 2=c", where = marks a tie. */
static void expect_places(const Ranking *ranking, const char *expected) {
    char *text = nullptr;
    for (size_t i = 0; i < ranking->placings.count; i++) {
        const Placing *placing = &ranking->placings.at[i];
        append_text(&text, "%s%zu%s%s", i ? " " : "", placing->rank, placing->is_tied ? "=" : "",
                    placing->name);
    }
    cr_assert_str_eq(text, expected);
    free(text);
}

Test(ranking, gives_order_ratios_ties_and_the_lead) {
    const char *const names[] = {"c", "a", "d", "b", "e"};
    const double times[] = {202, 100, 230, 200, 400};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        add_replay(&results, "w", names[i], times[i])->facts.operations = 10;
    add_replay(&results, "w", "floor", 5)->facts.operations = 10;
    const Ranking *ranking = rank(1, nullptr);
    expect_places(ranking, "1a 2=b 2=c 4d 5e");
    ASSERT_CLOSE(ranking->placings.at[3].ratio.value, 2.3);
    ASSERT_CLOSE(ranking->placings.at[3].ns_per_operation, 23);
    ASSERT_CLOSE(ranking->placings.at[1].to_best.value, 2);
    ASSERT_CLOSE(ranking->floor_ns_per_operation, 0.5);
    /* Samples with no noise at all still leave the layout unknown. */
    cr_assert(ranking->placings.at[1].to_best.low < 1.96 &&
              ranking->placings.at[1].to_best.low > 1.8 &&
              ranking->placings.at[1].to_best.high > 2.04);
}

Test(ranking, allows_more_for_the_layout_of_more_data) {
    add_replay(&results, "w", "a", 100);
    add_replay(&results, "w", "b", 105);
    expect_places(rank(1, nullptr), "1a 2b");
    rankings_free(&rankings);
    results.records.at[1].facts.queue_peak_bytes = 1e8;
    expect_places(rank(1, nullptr), "1=a 1=b");
}

Test(ranking, takes_ratios_to_a_baseline) {
    add_replay(&results, "w", "a", 100);
    add_replay(&results, "w", "bb", 200);
    add_replay(&results, "w", "b", 400);
    const Ranking *ranking = rank(1, "b");
    expect_places(ranking, "1a 2bb 3b");
    ASSERT_CLOSE(ranking->placings.at[0].ratio.value, 0.25);
    ASSERT_CLOSE(ranking->placings.at[1].to_best.value, 2);
}

Test(ranking, weighs_workloads_alike_and_shows_the_largest_peak) {
    const char *const workloads[] = {"small#1", "small#2", "small#3", "large"};
    for (size_t i = 0; i < COUNT_OF(workloads); i++) {
        Facts *facts = &add_replay(&results, workloads[i], "a", 100)->facts;
        facts->queue_peak_bytes = facts->max_bytes_used = i == 1 ? 34e6 : 1e3;
        add_replay(&results, workloads[i], "b", i < 3 ? 200 : 800)->facts.mapped_bytes = i == 2;
    }
    const Ranking *ranking = rank(1, nullptr);
    cr_assert(ranking->workloads == 2 && ranking->instances == 4);
    ASSERT_CLOSE(ranking->placings.at[1].ratio.value, 4);
    ASSERT_CLOSE(ranking->placings.at[0].queue_peak_bytes, 34e6);
    ASSERT_CLOSE(ranking->placings.at[0].max_bytes_used, 34e6);
    cr_assert(ranking->placings.at[1].memory_is_unknown &&
              !ranking->placings.at[0].memory_is_unknown);
}

Test(ranking, takes_out_what_slowed_a_whole_round) {
    add_replay(&results, "w", "a", 100);
    add_replay(&results, "w", "b", 110)->samples.count = 5;
    for (size_t round = 0; round < 5; round++) {
        results.records.at[0].samples.at[5 + round].real_time *= 3;
        for (size_t rival = 0; rival < 2; rival++)
            results.records.at[rival].samples.at[round].real_time *= 1 + 0.2 * (double)round;
    }
    const Ranking *ranking = rank(1, nullptr);
    expect_places(ranking, "1a 2b");
    cr_assert_float_eq(ranking->placings.at[1].to_best.value, 1.1, 0.002);
}

Test(ranking, ties_what_noisy_rounds_or_differing_mazes_cannot_tell_apart) {
    add_replay(&results, "w", "a", 100);
    Record *noisy = add_replay(&results, "w", "b", 110);
    for (size_t round = 0; round < 10; round++)
        noisy->samples.at[round].real_time *= round % 2 ? 1.3 : 1 / 1.3;
    expect_places(rank(1, nullptr), "1=a 1=b");
    clear();
    add_replay(&results, "w#1", "a", 100);
    add_replay(&results, "w#1", "b", 110);
    add_replay(&results, "w#2", "a", 100);
    add_replay(&results, "w#2", "b", 150);
    expect_places(rank(1, nullptr), "1=a 1=b");
}

Test(ranking, says_if_stored_rivals_took_different_loops) {
    for (int batches = 0; batches < 2; batches++, clear()) {
        Label label = {.maze = "m", .family = "mazes", .kernel = "dijkstra", .queue = "a"};
        add_record(&results, label, 100)->facts.batches = true;
        label.queue = "b";
        add_record(&results, label, 200)->facts.batches = batches;
        cr_assert_eq(rank(1, nullptr)->mixes_loops, !batches);
    }
}

Test(ranking, does_not_pair_the_rounds_of_different_runs) {
    add_replay(&results, "w", "a", 100)->machine = 0;
    add_replay(&results, "w", "b", 105)->machine = 0;
    expect_places(rank(1, nullptr), "1a 2b");
    rankings_free(&rankings);
    results.records.at[1].machine = 1;
    expect_places(rank(1, nullptr), "1=a 1=b");
}

Test(ranking, leaves_out_a_search_that_misses_paths_and_not_the_mazes) {
    for (int seed = 0; seed < 10; seed++) {
        char *maze = format_text("m#%d", seed);
        add_search(&results, maze, "sure", 100);
        add_search(&results, maze, "slow", seed < 7 ? 1000 : 100);
        add_search(&results, maze, "lucky", 1)->facts.found = seed >= 7;
        free(maze);
    }
    const Ranking *ranking = rank(1, nullptr);
    expect_places(ranking, "1sure 2slow");
    cr_assert(ranking->instances == 10 && ranking->missing.count == 7 &&
              ranking->left_out.count == 0);
    cr_assert_str_eq(ranking->missing.at[0].rival, "lucky");
    ASSERT_CLOSE(ranking->placings.at[1].to_best.value, pow(10, 0.7));
}

Test(ranking, says_why_one_rival_is_left_alone) {
    add_search(&results, "m", "sure", 100);
    add_search(&results, "m", "lucky", 1)->facts.found = 0;
    expect_places(rank(1, nullptr), "1sure");
    cr_assert_str_eq(rankings.at[0].missing.at[0].status, "missed a path");
}

Test(ranking, drops_no_workload_for_a_queue_that_cannot_run_it) {
    add_replay(&results, "rising", "a", 200);
    add_replay(&results, "rising", "b", 400);
    add_replay(&results, "rising", "monotone", 100);
    add_replay(&results, "rising", "broken", 50);
    add_replay(&results, "falling", "a", 1600);
    add_replay(&results, "falling", "b", 200);
    not_measured(add_replay(&results, "falling", "monotone", 0), BENCHMARK_NOT_APPLICABLE);
    not_measured(add_replay(&results, "falling", "broken", 0), BENCHMARK_CRASHED);
    const Ranking *whole = rank(2, nullptr), *part = whole + 1;
    expect_places(whole, "1b 2a");
    cr_assert(whole->workloads == 2 && whole->left_out.count == 0 && whole->missing.count == 2);
    expect_places(part, "1monotone 2a 3b");
    cr_assert(part->left_out.count == 1 && part->missing.count == 1);
    cr_assert_str_eq(part->left_out.at[0], "falling");
    cr_assert_str_eq(part->missing.at[0].status, "crashed");
}

Test(ranking, keeps_two_mazes_of_one_name_apart) {
    add_search(&results, "m", "a", 100)->facts.checksums.maze = 1;
    add_search(&results, "m", "b", 200)->facts.checksums.maze = 2;
    rank(0, nullptr);
}

Test(ranking, leads_are_over_the_fastest_peer_of_the_same_search) {
    add_search(&results, "m", "dijkstra", 100);
    const char *const peers[][2] = {{"slow", "dijkstra"}, {"fast", "dijkstra"}, {"other", "astar"}};
    for (size_t i = 0; i < COUNT_OF(peers); i++)
        append_text(
            (char **)&add_search(&results, "m", peers[i][0], 900 - 300 * (double)i)->label.peer_of,
            "%s", peers[i][1]);
    const Ranking *ranking = rank(1, nullptr);
    cr_assert_eq(ranking->against_peers.count, 1);
    cr_assert_str_eq(ranking->against_peers.at[0].peer, "fast");
    ASSERT_CLOSE(ranking->against_peers.at[0].ratio.value, 6);
}

static void give_bins(Record *record, const double *times, size_t bins) {
    for (size_t i = 0; i < record->samples.count; i++) {
        memcpy(record->samples.at[i].query_times, times, bins * sizeof *times);
        record->samples.at[i].query_bins = bins;
    }
}

Test(ranking, counts_creating_a_search_and_the_spread_of_its_queries) {
    give_bins(add_search(&results, "m", "lean", 400), (double[]){100, 100, 100, 100}, 4);
    give_bins(add_search(&results, "m", "heavy", 800), (double[]){1, 1, 1, 17}, 4);
    give_bins(add_search(&results, "m", "erratic", 1000), (double[]){1, 1, 1, 997}, 4);
    const Ranking *ranking = rank(1, nullptr);
    expect_places(ranking, "1=lean 2=heavy 2=erratic");
    ASSERT_CLOSE(ranking->placings.at[1].to_best.value, 2);
    cr_assert(ranking->instances == 4 && ranking->placings.at[1].to_best.low > 1.8);
    cr_assert(ranking->placings.at[2].may_be_fastest && !ranking->placings.at[1].may_be_fastest);
}

static void add_noisy_replays(uint64_t *random) {
    for (uint64_t workload = random_below(random, 3); workload < 3; workload++)
        for (int rival = 0; rival < 6; rival++) {
            Record *record = add_replay(&results, (const char *[]){"u", "v#1", "v#2"}[workload],
                                        (const char *[]){"a", "b", "c", "d", "e", "f"}[rival],
                                        100 * exp(0.1 * random_normal(random)));
            record->samples.count = 3 + random_below(random, 8);
            for (size_t i = 0; i < record->samples.count; i++)
                record->samples.at[i].real_time *= exp(0.02 * rival * random_normal(random));
        }
}

Test(ranking, order_times_ratios_ranks_and_intervals_always_agree) {
    for (uint64_t seed = 0; seed < 300; seed++, clear()) {
        uint64_t random = random_mix(seed);
        add_noisy_replays(&random);
        const Placing *placings = rank(1, nullptr)->placings.at;
        for (size_t i = 1; i < 6; i++) {
            const Placing *placing = &placings[i];
            cr_assert(placing->time >= placing[-1].time && placing->rank >= placing[-1].rank);
            ASSERT_CLOSE(placing->ratio.value, placing->time / placings->time);
            cr_assert_eq(placing->ratio.low <= 1, placing->rank == 1 || placing->may_be_fastest);
            cr_assert(placing->ratio.low > 1 || placings->is_tied);
        }
    }
}
