#include "bench/results/ranking.h"

#include <math.h>
#include <string.h>

#include "bench/results/lineup.h"
#include "bench/results/typical_time.h"

static double log_operations(const Instance *instance, size_t rival) {
    return log(instance->cells.at[rival].record->facts.operations);
}

static double log_floor_per_operation(const Instance *instance, size_t rival) {
    (void)rival;
    const Record *floor = instance->floor;
    return floor ? typical_time(floor).value - log(floor->facts.operations) : NAN;
}

static double length_over_shortest(const Instance *instance, size_t rival) {
    return instance->cells.at[rival].record->facts.length_over_shortest;
}

static Placing place(const Lineup *lineup, size_t rival) {
    const double time = lineup_time(lineup, rival);
    Placing placing = {.name = lineup->contest->rivals.at[rival],
                       .record = lineup->instances.at[0]->cells.at[rival].record,
                       .rival = rival,
                       .time = exp(time),
                       .ns_per_operation = exp(time - lineup_mean(lineup, rival, log_operations)),
                       .queue_peak_bytes = NAN,
                       .max_bytes_used = NAN,
                       .length_over_shortest = lineup_mean(lineup, rival, length_over_shortest)};
    for (size_t i = 0; i < lineup->instances.count; i++) {
        const Record *record = lineup->instances.at[i]->cells.at[rival].record;
        placing.queue_peak_bytes = fmax(placing.queue_peak_bytes, record->facts.queue_peak_bytes);
        placing.max_bytes_used = fmax(placing.max_bytes_used, record->facts.max_bytes_used);
        placing.memory_is_unknown |= record_memory_is_unknown(record);
    }
    if (placing.memory_is_unknown)
        placing.queue_peak_bytes = placing.max_bytes_used = NAN;
    return placing;
}

static int compare_times(const void *a, const void *b) {
    const Placing *left = a, *right = b;
    return left->time != right->time ? (left->time > right->time ? 1 : -1)
                                     : strcmp(left->name, right->name);
}

static bool can_be_told_apart(const Lineup *lineup, const Placing *a, const Placing *b) {
    return ratio_excludes_one(lineup_ratio(lineup, a->rival, b->rival, nullptr));
}

/* A run of rivals that cannot be told from the fastest among them shares its rank. */
static void give_ranks(const Lineup *lineup, Ranking *ranking) {
    Placing *const first = ranking->placings.at, *leader = first;
    first->rank = 1;
    for (Placing *placing = first + 1; placing < first + ranking->placings.count; placing++) {
        if (can_be_told_apart(lineup, placing, leader))
            leader = placing;
        else
            placing->is_tied = leader->is_tied = true;
        placing->rank = leader - first + 1;
        placing->may_be_fastest = leader != first && !can_be_told_apart(lineup, placing, first);
        first->is_tied |= placing->may_be_fastest;
    }
}

/* A kernel's name alone stands for its fastest entry. */
static size_t find_baseline(const Ranking *ranking, const char *baseline) {
    const size_t length = baseline ? strlen(baseline) : 0;
    for (size_t i = 0; baseline && i < ranking->placings.count; i++) {
        const char *name = ranking->placings.at[i].name;
        if (strncmp(name, baseline, length) == 0 && (!name[length] || name[length] == '/'))
            return i;
    }
    return 0;
}

static void compare_with_peers(const Lineup *lineup, Ranking *ranking) {
    const Placing *const first = ranking->placings.at, *const end = first + ranking->placings.count;
    for (const Placing *ours = first; ours < end; ours++) {
        const char *kernel = ours->record->label.kernel;
        const Placing *peer = first;
        while (peer < end && strcmp(peer->record->label.peer_of, kernel) != 0)
            peer++;
        if (*kernel && peer < end)
            LIST_APPEND(ranking->against_peers,
                        (Lead){ours->name, peer->name,
                               lineup_ratio(lineup, peer->rival, ours->rival, nullptr)});
    }
}

/* A rival that was only asked to run elsewhere is not missing from here. */
static void list_missing(const Lineup *lineup, Ranking *ranking) {
    const Contest *contest = lineup->contest;
    Names ranked = {};
    for (size_t i = 0; i < lineup->instances.count; i++)
        names_add(&ranked, lineup->instances.at[i]->name);
    for (const Gap *gap = contest->gaps.at; gap < contest->gaps.at + contest->gaps.count; gap++)
        if (!lineup->has_rival[gap->rival] &&
            (gap->is_fault || names_find(&ranked, gap->instance) != NAME_ABSENT))
            LIST_APPEND(ranking->missing,
                        (Absence){contest->rivals.at[gap->rival], gap->instance, gap->status});
    for (size_t i = 0; i < contest->instances.count; i++)
        if (names_find(&ranked, contest->instances.at[i].name) == NAME_ABSENT)
            LIST_APPEND(ranking->left_out, contest->instances.at[i].name);
    names_free(&ranked);
}

static void list_pooled(const Lineup *lineup, Ranking *ranking) {
    for (size_t i = 0; i < lineup->instances.count; i++) {
        const size_t workload = lineup->instances.at[i]->workload;
        if (i == 0 || workload != lineup->instances.at[i - 1]->workload)
            LIST_APPEND(ranking->pooled, lineup->contest->workloads.at[workload]);
    }
}

static void note_loops(const Lineup *lineup, Ranking *ranking) {
    for (size_t i = 0; ranking->kind != CONTEST_OF_KERNELS && i < lineup->instances.count; i++) {
        const Cell *cells = lineup->instances.at[i]->cells.at;
        const Record *first = cells[ranking->placings.at[0].rival].record;
        ranking->pops_singly |= strstr(first->label.kernel_options, POPS_SINGLY_OPTION) != nullptr;
        for (size_t j = 1; *first->label.kernel && j < ranking->placings.count; j++)
            ranking->mixes_loops |= islessgreater(
                cells[ranking->placings.at[j].rival].record->facts.batches, first->facts.batches);
    }
}

static Ranking rank_lineup(const Lineup *lineup, const char *baseline) {
    const Contest *contest = lineup->contest;
    Ranking ranking = {.kind = contest->kind,
                       .workloads = lineup->workload_count,
                       .floor_ns_per_operation =
                           exp(lineup_mean(lineup, 0, log_floor_per_operation))};
    LIST_RESERVE(ranking.placings, lineup->rival_count);
    for (size_t rival = 0; rival < contest->rivals.count; rival++)
        if (lineup->has_rival[rival])
            LIST_APPEND(ranking.placings, place(lineup, rival));
    Placing *placings = ranking.placings.at;
    qsort(placings, ranking.placings.count, sizeof *placings, compare_times);
    give_ranks(lineup, &ranking);
    ranking.baseline = find_baseline(&ranking, baseline);
    for (Placing *placing = placings; placing < placings + ranking.placings.count; placing++) {
        placing->ratio = lineup_ratio(lineup, placing->rival, placings[ranking.baseline].rival,
                                      &ranking.instances);
        placing->to_best = ranking.baseline == 0
                               ? placing->ratio
                               : lineup_ratio(lineup, placing->rival, placings[0].rival, nullptr);
    }
    list_pooled(lineup, &ranking);
    compare_with_peers(lineup, &ranking);
    list_missing(lineup, &ranking);
    note_loops(lineup, &ranking);
    ranking.title =
        contest->kind == CONTEST_OVERALL && ranking.left_out.count > 0
            ? format_text("%zu of the %zu workloads", ranking.workloads, contest->workloads.count)
            : copy_text(contest->title);
    return ranking;
}

static const char *family_of(const Lineup *lineup, size_t instance) {
    size_t rival = 0;
    while (!lineup->has_rival[rival])
        rival++;
    return lineup->instances.at[instance]->cells.at[rival].record->label.family;
}

/* Whether the rankings of queues by family say the same, or say it better. */
static bool is_redundant(const Lineup *lineup) {
    const Contest *contest = lineup->contest;
    if (contest->kind == CONTEST_OF_KERNELS) /* one search, or each search on many queues */
        return contest->searches.count == 1 || contest->rivals.count > 4 * contest->searches.count;
    for (size_t i = 1; i < lineup->instances.count; i++)
        if (strcmp(family_of(lineup, i), family_of(lineup, 0)) != 0)
            return false;
    return contest->kind == CONTEST_OVERALL;
}

static void rank_contest(const Contest *contest, const char *baseline, Rankings *rankings) {
    Lineups lineups = lineups_of(contest);
    for (size_t i = 0; i < lineups.count; i++)
        if (!is_redundant(&lineups.at[i]))
            LIST_APPEND(*rankings, rank_lineup(&lineups.at[i], baseline));
    lineups_free(&lineups);
}

static Rankings rank_contests(Contests contests, const char *baseline) {
    Rankings rankings = {.contests = contests};
    for (ContestKind kind = CONTEST_OF_KERNELS; kind <= CONTEST_OVERALL; kind++)
        for (size_t i = 0; i < rankings.contests.count; i++)
            if (rankings.contests.at[i].kind == kind)
                rank_contest(&rankings.contests.at[i], baseline, &rankings);
    return rankings;
}

Rankings rank_results(const Results *results, const char *baseline) {
    return rank_contests(contests_of(results, true), baseline);
}

Rankings rank_each_workload(const Results *results) {
    return rank_contests(contests_of(results, false), nullptr);
}

void rankings_free(Rankings *rankings) {
    for (size_t i = 0; i < rankings->count; i++) {
        Ranking *ranking = &rankings->at[i];
        free(ranking->title);
        free(ranking->placings.at);
        free(ranking->missing.at);
        free(ranking->left_out.at);
        free(ranking->pooled.at);
        free(ranking->against_peers.at);
    }
    free(rankings->at);
    contests_free(&rankings->contests);
}
