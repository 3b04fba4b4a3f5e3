/* Some of a contest's rivals, on every instance that they all finished. */
#pragma once

#include "bench/results/contest.h"
#include "bench/results/statistics.h"

typedef struct {
    const Contest *contest;
    bool *has_rival;                  /* owned */
    LIST(const Instance *) instances; /* those of one workload are side by side */
    size_t rival_count, workload_count;
} Lineup;

typedef LIST(Lineup) Lineups;

/* One for each set of rivals that met on some instance, from the most instances to the fewest. So
 * a rival that cannot run a workload neither hides that workload nor goes unranked itself. A rival
 * with a fault anywhere in the contest is in none. */
Lineups lineups_of(const Contest *contest);
void lineups_free(Lineups *lineups);

/* The mean over the workloads of the mean over their instances. */
double lineup_mean(const Lineup *lineup, size_t rival,
                   double (*figure)(const Instance *instance, size_t rival));

/* The log of a rival's time. */
double lineup_time(const Lineup *lineup, size_t rival);

/* Exactly a's time over b's, with its interval. Sets `instances`, unless NULL, to the number of
 * mazes, traces and bins of queries that the interval rests on. */
Ratio lineup_ratio(const Lineup *lineup, size_t a, size_t b, size_t *instances);
