#include "bench/results/lineup.h"

#include <math.h>
#include <string.h>

#include "bench/results/typical_time.h"

static bool has_all(const Lineup *lineup, const Instance *instance) {
    for (size_t rival = 0; rival < instance->cells.count; rival++)
        if (lineup->has_rival[rival] && !instance->cells.at[rival].record)
            return false;
    return true;
}

static int compare_workloads(const void *a, const void *b) {
    const Instance *left = *(const Instance *const *)a, *right = *(const Instance *const *)b;
    return left->workload != right->workload ? (left->workload > right->workload ? 1 : -1)
                                             : (left > right) - (left < right);
}

/* Where the workload of instance number `first` ends. */
static size_t workload_end(const Lineup *lineup, size_t first) {
    size_t end = first;
    while (end < lineup->instances.count &&
           lineup->instances.at[end]->workload == lineup->instances.at[first]->workload)
        end++;
    return end;
}

static void gather_instances(Lineup *lineup) {
    const Contest *contest = lineup->contest;
    LIST_RESERVE(lineup->instances, 1);
    for (size_t i = 0; i < contest->instances.count; i++)
        if (has_all(lineup, &contest->instances.at[i]))
            LIST_APPEND(lineup->instances, &contest->instances.at[i]);
    qsort(lineup->instances.at, lineup->instances.count, sizeof(const Instance *),
          compare_workloads);
    for (size_t first = 0; first < lineup->instances.count; first = workload_end(lineup, first))
        lineup->workload_count++;
}

static bool is_listed(const Lineups *lineups, const Lineup *lineup) {
    for (size_t i = 0; i < lineups->count; i++)
        if (memcmp(lineups->at[i].has_rival, lineup->has_rival, lineup->contest->rivals.count) == 0)
            return true;
    return false;
}

static void insert_by_size(Lineups *lineups, Lineup lineup) {
    LIST_RESERVE(*lineups, 1);
    size_t hole = lineups->count++;
    for (; hole > 0 && lineups->at[hole - 1].instances.count < lineup.instances.count; hole--)
        lineups->at[hole] = lineups->at[hole - 1];
    lineups->at[hole] = lineup;
}

Lineups lineups_of(const Contest *contest) {
    const size_t rivals = contest->rivals.count;
    bool *has_fault = ALLOCATE_ZEROED(bool, rivals);
    for (size_t i = 0; i < contest->gaps.count; i++)
        has_fault[contest->gaps.at[i].rival] |= contest->gaps.at[i].is_fault;
    Lineups lineups = {};
    for (size_t i = 0; i < contest->instances.count; i++) {
        Lineup lineup = {.contest = contest, .has_rival = ALLOCATE(bool, rivals)};
        size_t timed = 0;
        for (size_t rival = 0; rival < rivals; rival++) {
            const bool has_time = contest->instances.at[i].cells.at[rival].record;
            lineup.has_rival[rival] = has_time && !has_fault[rival];
            lineup.rival_count += lineup.has_rival[rival];
            timed += has_time;
        }
        /* One rival alone is worth a ranking only to say why the others have no place in it. */
        if (timed < 2 || lineup.rival_count == 0 || is_listed(&lineups, &lineup)) {
            free(lineup.has_rival);
            continue;
        }
        gather_instances(&lineup);
        insert_by_size(&lineups, lineup);
    }
    free(has_fault);
    return lineups;
}

void lineups_free(Lineups *lineups) {
    for (size_t i = 0; i < lineups->count; i++) {
        free(lineups->at[i].has_rival);
        free(lineups->at[i].instances.at);
    }
    free(lineups->at);
}

double lineup_mean(const Lineup *lineup, size_t rival,
                   double (*figure)(const Instance *instance, size_t rival)) {
    double sum = 0;
    for (size_t first = 0, end; first < lineup->instances.count; first = end) {
        end = workload_end(lineup, first);
        for (size_t i = first; i < end; i++)
            sum += figure(lineup->instances.at[i], rival) / (double)(end - first);
    }
    return sum / (double)lineup->workload_count;
}

static double time_on(const Instance *instance, size_t rival) {
    return instance->cells.at[rival].time;
}

double lineup_time(const Lineup *lineup, size_t rival) {
    return lineup_mean(lineup, rival, time_on);
}

/* No number of samples in one run averages out where code and data happen to lie in memory. These
 * are the standard deviations that it adds to a log ratio; scripts/calibrate.py tests them. */
static const double code_layout = 0.015;

/* Which pages a rival gets matters once its own data outgrow the caches nearest the core. */
static double data_layout(const Record *record) {
    const double most = 0.03, half_way_bytes = 3e6,
                 bytes =
                     fmax(record->facts.state_bytes, 0) + fmax(record->facts.queue_peak_bytes, 0);
    return record_memory_is_unknown(record) ? most : most * bytes / (bytes + half_way_bytes);
}

/* Each maze has a worker and a layout of its own, so the spread across several covers everything.
 */
static Estimate workload_ratio(const Instance *const *instances, size_t count, size_t a, size_t b,
                               size_t *evidence) {
    double *ratios = ALLOCATE(double, count);
    for (size_t i = 0; i < count; i++)
        ratios[i] = time_on(instances[i], a) - time_on(instances[i], b);
    Estimate ratio = trimmed_mean(ratios, count, 0);
    free(ratios);
    const Record *first = instances[0]->cells.at[a].record,
                 *second = instances[0]->cells.at[b].record;
    const bool is_paired = records_share_rounds(first, second);
    *evidence = count;
    if (count == 1) {
        Estimate error = estimate_sum((is_paired ? paired_error : unpaired_error)(first, second), 1,
                                      query_error(first, second, evidence));
        error.value = ratio.value;
        ratio = with_deviation(error, hypot(data_layout(first), data_layout(second)));
    }
    return is_paired ? ratio : with_deviation(ratio, LEAST_DRIFT);
}

Ratio lineup_ratio(const Lineup *lineup, size_t a, size_t b, size_t *instances) {
    Estimate mean = ESTIMATE_ZERO;
    size_t all_evidence = 0;
    for (size_t first = 0, end, evidence; first < lineup->instances.count; first = end) {
        end = workload_end(lineup, first);
        mean = estimate_sum(
            mean, 1 / (double)lineup->workload_count,
            workload_ratio(lineup->instances.at + first, end - first, a, b, &evidence));
        all_evidence += evidence;
    }
    if (instances)
        *instances = all_evidence;
    return a == b ? (Ratio){1, 1, 1} : ratio_of(with_deviation(mean, code_layout));
}
