/* Each benchmark is checked once and then sampled. Samples are taken in rounds, each in a fresh
 * random order, so that drift hits rivals alike and their samples can be paired. */
#include "bench/worker/supervisor.h"

#include <math.h>

#include "bench/catalogue.h"
#include "bench/results/json.h"
#include "bench/system.h"
#include "core/error.h"
#include "core/usage.h"

volatile sig_atomic_t interrupted_by;

enum { FEWEST_SAMPLES = 5, MOST_SAMPLES = 30, FEWEST_SLOW_SAMPLES = 3 };
enum { FEWEST_QUERIES_FOR_PERCENTILES = 100 };
static const double default_min_time = 0.005, default_timeout = 600, slow_seconds = 2;

typedef struct {
    const Benchmark *benchmark;
    Record record;
    uint64_t iterations, wanted;
    double seconds, seconds_between; /* of one iteration and between two, roughly */
    pid_t checked_by;
    bool is_over;
} Entry;

typedef struct {
    Supervisor *supervisor;
    Worker worker;
    Entry *entries;
    double spent_on_reference; /* the timeout within which it did not finish, or 0 */
} Session;

static double or_default(double value, double otherwise) {
    return value > 0 ? value : otherwise;
}

static double timeout_of(const Entry *entry) {
    return or_default(entry->benchmark->effort.timeout, default_timeout);
}

/* Hands the entry's record over to the results. */
static void finish(Session *session, Entry *entry) {
    Supervisor *supervisor = session->supervisor;
    entry->is_over = true;
    LIST_APPEND(supervisor->results->records, entry->record);
    entry->record = (Record){};
    supervisor->done++;
    if (supervisor->on_benchmark)
        supervisor->on_benchmark(supervisor);
}

static void give_up(Session *session, Entry *entry, BenchmarkStatus status, const char *reason) {
    entry->is_over = true;
    if (interrupted_by)
        return;
    record_free(&entry->record);
    entry->record = record_like(&entry->benchmark->record);
    entry->record.status = status;
    entry->record.reason = valid_text(reason);
    finish(session, entry);
}

static Reply ask(Session *session, const Entry *entry, Request request, double timeout) {
    request.index = entry - session->entries;
    request.task = entry->benchmark->task;
    return worker_ask(&session->worker, &request, timeout);
}

/* Gives the entry up unless the reply is a success. */
static bool accept_reply(Session *session, Entry *entry, const Reply *reply) {
    /* What it leaked or damaged must not reach its rivals. */
    if (reply->status == BENCHMARK_FAILED && entry->checked_by)
        worker_stop(&session->worker);
    if (reply->status != BENCHMARK_MEASURED)
        give_up(session, entry, reply->status, reply->text);
    return !entry->is_over;
}

static void cite(const Session *session, const char *name, const char *paper) {
    if (*paper)
        set_text(json_object_get(session->supervisor->results->context, "papers"), name, paper);
}

/* A reason is one line, so the maze that comes with a search's is shown here as it is drawn. */
static Reply examine(PluginKind kind, const char *identity, const char *name) {
    Reply verdict = worker_check(kind, identity);
    if (verdict.status != BENCHMARK_MEASURED && strchr(verdict.text, '\n'))
        tell("%s %s", name, verdict.text);
    for (char *end = verdict.text; (end = strchr(end, '\n'));)
        *end = ' ';
    return verdict;
}

static bool conforms(Session *session, Entry *entry, PluginKind kind, const char *identity,
                     const char *name) {
    Supervisor *supervisor = session->supervisor;
    const size_t index = names_add(&supervisor->examined, identity);
    if (index == supervisor->verdicts.count)
        LIST_APPEND(supervisor->verdicts, examine(kind, identity, name));
    const Reply *verdict = &supervisor->verdicts.at[index];
    if (verdict->status == BENCHMARK_MEASURED)
        cite(session, name, verdict->text);
    return accept_reply(session, entry, verdict);
}

static bool all_conform(Session *session, Entry *entry) {
    const Task *task = &entry->benchmark->task;
    const Label *label = &entry->benchmark->record.label;
    if (*task->queue && !record_is_floor(&entry->record) &&
        !conforms(session, entry, PLUGIN_QUEUE, task->queue, label->queue))
        return false;
    return !is_library(task->kernel) ||
           conforms(session, entry, PLUGIN_SEARCH, task->kernel, label->kernel);
}

/* Every search needs the reference's answers, so they wait for it once and not each in turn. */
static Reply ask_reference(Session *session, const Entry *entry) {
    if (session->spent_on_reference < timeout_of(entry)) {
        const Reply reply =
            ask(session, entry,
                (Request){ASK_REFERENCE, .has_rivals_at_hand = session->supervisor->interleaves},
                timeout_of(entry));
        if (reply.status != BENCHMARK_TIMED_OUT)
            return reply;
        session->spent_on_reference = timeout_of(entry);
    }
    error_set("timed out: the reference search took over %g s; raise --timeout", timeout_of(entry));
    return reply_of_error(BENCHMARK_TIMED_OUT);
}

static Reply set_up(Session *session, const Entry *entry) {
    const bool has_kernel = *entry->benchmark->task.kernel;
    if (has_kernel && session->spent_on_reference >= timeout_of(entry))
        return ask_reference(session, entry);
    Reply reply = ask(session, entry, (Request){.ask = ASK_SET_UP}, 0);
    if (has_kernel && reply.status == BENCHMARK_MEASURED)
        reply = ask_reference(session, entry);
    if (has_kernel && reply.status == BENCHMARK_MEASURED)
        reply = ask(session, entry, (Request){.ask = ASK_EQUIP}, timeout_of(entry));
    return reply;
}

static bool time_queries(Session *session, Entry *entry) {
    Facts *facts = &entry->record.facts;
    if (!(facts->queries >= FEWEST_QUERIES_FOR_PERCENTILES))
        return true;
    const Reply reply = ask(session, entry, (Request){.ask = ASK_TIME_QUERIES}, timeout_of(entry));
    facts->query_ns_p50 = reply.facts.query_ns_p50;
    facts->query_ns_p99 = reply.facts.query_ns_p99;
    return accept_reply(session, entry, &reply);
}

/* A worker that was started again knows nothing, so this is repeated for it. */
static bool check(Session *session, Entry *entry) {
    if (session->worker.process && entry->checked_by == session->worker.process)
        return true;
    Reply reply = set_up(session, entry);
    if (!accept_reply(session, entry, &reply))
        return false;
    const double began = seconds_now();
    entry->checked_by = session->worker.process;
    reply = ask(session, entry, (Request){.ask = ASK_CHECK}, timeout_of(entry));
    if (!accept_reply(session, entry, &reply))
        return false;
    entry->seconds = entry->seconds > 0 ? entry->seconds : seconds_now() - began;
    reply.facts.checksums.queue_file = entry->record.facts.checksums.queue_file;
    reply.facts.checksums.kernel_file = entry->record.facts.checksums.kernel_file;
    entry->record.facts = reply.facts;
    return time_queries(session, entry);
}

static bool take_sample(Session *session, Entry *entry, uint64_t iterations, Sample *sample) {
    /* The benchmark before has emptied the caches, which a short one would pay for. */
    const Request request = {
        .ask = ASK_SAMPLE, .iterations = iterations, .warms_up = entry->seconds < default_min_time};
    if (!check(session, entry))
        return false;
    const double passes = (double)iterations + 2; /* with the warming up and the verifying */
    const Reply reply = ask(session, entry, request, fmin(timeout_of(entry) * passes, 1e6));
    if (!accept_reply(session, entry, &reply))
        return false;
    *sample = reply.sample;
    entry->seconds = fmax(1e-9 * sample->real_time, 1e-8);
    entry->seconds_between = reply.seconds_between;
    return true;
}

/* Sizes the next sample, and the number of them, from the latest time. A time that was asked for is
 * spent inside the clock, and the default one in all. */
static void pace(Entry *entry) {
    const Effort *effort = &entry->benchmark->effort;
    const double cost = entry->seconds + entry->seconds_between,
                 needed = effort->sample.seconds > 0 ? effort->sample.seconds / entry->seconds
                                                     : default_min_time / cost;
    entry->iterations =
        effort->sample.iterations ? effort->sample.iterations : (uint64_t)ceil(1.2 * needed);
    double affordable = or_default(effort->time_each, 1) / (cost * (double)entry->iterations);
    double fewest = entry->seconds > slow_seconds * or_default(effort->time_each, 1)
                        ? FEWEST_SLOW_SAMPLES
                        : FEWEST_SAMPLES;
    entry->wanted = effort->repetitions ? effort->repetitions
                                        : (uint64_t)fmin(fmax(affordable, fewest), MOST_SAMPLES);
}

static void admit(Session *session, Entry *entry) {
    const Benchmark *benchmark = entry->benchmark;
    if (benchmark->objection)
        give_up(session, entry, BENCHMARK_NOT_APPLICABLE, benchmark->objection);
    else if (benchmark->fault)
        give_up(session, entry, BENCHMARK_FAILED, benchmark->fault);
    if (entry->is_over || !all_conform(session, entry) || !check(session, entry))
        return;
    if (*benchmark->task.kernel && !is_library(benchmark->task.kernel))
        cite(session, benchmark->task.kernel, kernel_named(benchmark->task.kernel)->paper);
}

/* A round of its own, because every check empties the allocator of the pages that it kept. */
static void warm_up(Session *session, Entry *entry) {
    const double warm_at = seconds_now() + entry->benchmark->effort.warmup_time;
    Sample unused;
    if (entry->seconds < slow_seconds)
        take_sample(session, entry, 1, &unused);
    for (pace(entry); !entry->is_over && seconds_now() < warm_at && !interrupted_by; pace(entry)) {
        const double stretch = fmin(warm_at - seconds_now(), 0.1);
        take_sample(session, entry,
                    (uint64_t)fmax(stretch / (entry->seconds + entry->seconds_between), 0) + 1,
                    &unused);
    }
}

/* Its times stand even if this fails. */
static void explain(Session *session, Entry *entry) {
    show_progress("explaining %s", entry->record.label.name);
    const Reply reply = ask(session, entry, (Request){.ask = ASK_EXPLAIN}, timeout_of(entry));
    if (reply.status == BENCHMARK_MEASURED || reply.status == BENCHMARK_FAILED)
        entry->record.facts.explanation = reply.facts.explanation;
    if (reply.status != BENCHMARK_MEASURED && !interrupted_by)
        tell("warning: %s is not fully explained: %s", entry->record.label.name, reply.text);
}

static void sample_once(Session *session, Entry *entry) {
    const Effort *effort = &entry->benchmark->effort;
    Sample sample;
    if (!take_sample(session, entry, entry->iterations, &sample))
        return;
    /* A time that was asked for is a promise, so a sample that falls short is taken again. */
    while (!effort->sample.iterations &&
           entry->seconds * (double)entry->iterations < effort->sample.seconds) {
        pace(entry);
        if (!take_sample(session, entry, entry->iterations, &sample))
            return;
    }
    for (int i = 0; i < MOST_COUNTERS; i++)
        if (session->supervisor->results->shown.counters >> i & 1 && isnan(sample.counts[i]))
            sample.counts[i] = COUNT_UNAVAILABLE;
    LIST_APPEND(entry->record.samples, sample);
    if (entry->record.samples.count == 1)
        pace(entry);
    if (entry->record.samples.count < entry->wanted)
        return;
    if (session->supervisor->explains && *entry->benchmark->task.queue)
        explain(session, entry);
    if (!interrupted_by || !session->supervisor->explains)
        finish(session, entry);
}

static void run_rounds(Session *session, Entry *entries, size_t count) {
    const Supervisor *supervisor = session->supervisor;
    size_t *order = ALLOCATE_ZEROED(size_t, count);
    uint64_t random = (uint64_t)(1e9 * seconds_now());
    for (size_t i = 0; i < count; i++)
        entries[i].record.sitting = (double)supervisor->results->records.count;
    for (size_t round = 0, active = count; active > 0 && !interrupted_by; round++) {
        for (size_t i = 0; i < count; i++) {
            size_t other = round == 0 ? i : random_below(&random, i + 1);
            order[i] = order[other];
            order[other] = i;
        }
        active = 0;
        for (size_t i = 0; i < count && !interrupted_by; i++) {
            Entry *entry = &entries[order[i]];
            if (entry->is_over)
                continue;
            show_progress("[%zu/%zu] round %zu: %s", supervisor->done, supervisor->total, round,
                          entry->record.label.name);
            (round == 0 ? admit : round == 1 ? warm_up : sample_once)(session, entry);
            active += !entry->is_over;
        }
    }
    free(order);
}

void supervise_group(Supervisor *supervisor, const Group *group) {
    Session session = {supervisor,
                       {.briefing = {group->subject, supervisor->placement, supervisor->pages,
                                     supervisor->counters}},
                       .entries = ALLOCATE(Entry, group->benchmarks.count)};
    const size_t count = group->benchmarks.count;
    for (size_t i = 0; i < count; i++) {
        const Benchmark *benchmark = &group->benchmarks.at[i];
        session.entries[i] =
            (Entry){.benchmark = benchmark, .record = record_like(&benchmark->record)};
    }
    for (size_t first = 0, together = supervisor->interleaves ? count : 1; first < count;
         first += together)
        run_rounds(&session, session.entries + first, together);
    worker_stop(&session.worker);
    for (size_t i = 0; i < count; i++)
        record_free(&session.entries[i].record);
    free(session.entries);
}

void supervisor_free(Supervisor *supervisor) {
    names_free(&supervisor->examined);
    free(supervisor->verdicts.at);
}
