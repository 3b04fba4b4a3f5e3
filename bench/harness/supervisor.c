/* Each benchmark is checked once and then sampled. Samples are taken in rounds, each in a fresh
 * random order, so that drift hits rivals alike and their samples can be paired. */
#include "bench/harness/supervisor.h"

#include <math.h>

#include "bench/harness/counters.h"
#include "bench/harness/worker.h"
#include "bench/results/results.h"
#include "bench/system.h"
#include "core/usage.h"
#include "kernels/queues/queues.h"
#include "kernels/search/kernels.h"

volatile sig_atomic_t interrupted_by;

enum { FEWEST_SAMPLES = 5, MOST_SAMPLES = 30, FEWEST_SLOW_SAMPLES = 3 };
static const double default_min_time = 0.005, default_timeout = 600, conformance_timeout = 15,
                    slow_seconds = 2;

typedef struct {
    const Benchmark *benchmark;
    json_t *fields, *samples;
    uint64_t iterations, wanted;
    double seconds; /* of one iteration, roughly */
    pid_t checked_by;
    bool is_over;
} Entry;

typedef struct {
    Supervisor *supervisor;
    Worker worker;
    Entry *entries;
} Session;

static double or_default(double value, double otherwise) {
    return value > 0 ? value : otherwise;
}

static void finish(Session *session, Entry *entry, json_t *failed) {
    Supervisor *supervisor = session->supervisor;
    entry->is_over = true;
    if (failed && interrupted_by)
        return;
    if (failed)
        results_add_not_measured(supervisor->results, entry->benchmark->name,
                                 entry->benchmark->fields, failed);
    else
        results_add(supervisor->results, entry->benchmark->name, entry->fields, entry->samples);
    supervisor->done++;
    supervisor->on_benchmark(supervisor);
}

/* Returns NULL, having finished the entry, if the request failed. */
static json_t *ask(Session *session, Entry *entry, Request request, double timeout) {
    request.index = entry - session->entries;
    request.task = entry->benchmark->task;
    json_t *reply = worker_ask(&session->worker, &request, timeout);
    if (!json_object_get(reply, "status"))
        return reply;
    finish(session, entry, reply);
    json_decref(reply);
    return NULL;
}

static void cite(const Session *session, const char *name, const char *paper) {
    if (*paper)
        set_text(
            json_object_get(json_object_get(session->supervisor->results, "context"), "papers"),
            name, paper);
}

/* In a worker of its own, since a broken queue may damage the memory around it. */
static bool conforms(Session *session, Entry *entry) {
    const Benchmark *benchmark = entry->benchmark;
    if (!benchmark->queue_name || strcmp(benchmark->task.queue, queue_of_floor.name) == 0)
        return true;
    json_t *verdict = json_object_get(session->supervisor->verdicts, benchmark->task.queue);
    if (!verdict) {
        Worker examiner = {0};
        verdict = worker_ask(&examiner, &(Request){.ask = ASK_CONFORM, .task = benchmark->task},
                             conformance_timeout);
        worker_stop(&examiner);
        json_object_set_new(session->supervisor->verdicts, benchmark->task.queue, verdict);
    }
    cite(session, benchmark->queue_name, text_in(verdict, "paper"));
    if (json_object_get(verdict, "status"))
        finish(session, entry, verdict);
    return !entry->is_over;
}

/* A worker that was started again knows nothing, so this is repeated for it. */
static bool check(Session *session, Entry *entry) {
    if (session->worker.process && entry->checked_by == session->worker.process)
        return true;
    json_decref(ask(session, entry, (Request){.ask = ASK_PREPARE}, 0));
    double began = seconds_now();
    json_t *measured = entry->is_over
                           ? NULL
                           : ask(session, entry, (Request){.ask = ASK_CHECK},
                                 or_default(entry->benchmark->effort.timeout, default_timeout));
    if (!measured)
        return false;
    entry->seconds = entry->seconds > 0 ? entry->seconds : seconds_now() - began;
    json_object_update_new(entry->fields, measured);
    entry->checked_by = session->worker.process;
    return true;
}

static json_t *take_sample(Session *session, Entry *entry, uint64_t iterations) {
    /* The benchmark before has emptied the caches, which a short one would pay for. */
    Request request = {
        .ask = ASK_SAMPLE, .iterations = iterations, .warms_up = entry->seconds < default_min_time};
    double timeout = or_default(entry->benchmark->effort.timeout, default_timeout) *
                     (double)(iterations + request.warms_up);
    json_t *sample =
        check(session, entry) ? ask(session, entry, request, fmin(timeout, 1e6)) : NULL;
    if (sample)
        entry->seconds = fmax(1e-9 * number_in(sample, "real_time"), 1e-8);
    return sample;
}

/* Sizes the next sample, and the number of them, from the latest time. */
static void pace(Entry *entry) {
    const Effort *effort = &entry->benchmark->effort;
    entry->iterations =
        effort->iterations
            ? effort->iterations
            : (uint64_t)ceil(1.2 * or_default(effort->min_time, default_min_time) / entry->seconds);
    double affordable =
        or_default(effort->time_each, 1) / (entry->seconds * (double)entry->iterations);
    double fewest = entry->seconds > slow_seconds * or_default(effort->time_each, 1)
                        ? FEWEST_SLOW_SAMPLES
                        : FEWEST_SAMPLES;
    entry->wanted = effort->repetitions ? effort->repetitions
                                        : (uint64_t)fmin(fmax(affordable, fewest), MOST_SAMPLES);
}

static void admit(Session *session, Entry *entry) {
    const Benchmark *benchmark = entry->benchmark;
    if (benchmark->objection) {
        json_t *objection = failure("not applicable", benchmark->objection);
        finish(session, entry, objection);
        json_decref(objection);
    }
    if (entry->is_over || !conforms(session, entry) || !check(session, entry))
        return;
    if (*benchmark->task.kernel)
        cite(session, benchmark->task.kernel, kernel_named(benchmark->task.kernel)->paper);
}

/* A round of its own, because every check empties the allocator of the pages that it kept. */
static void warm_up(Session *session, Entry *entry) {
    double warm_at = seconds_now() + entry->benchmark->effort.warmup_time;
    if (entry->seconds < slow_seconds)
        json_decref(take_sample(session, entry, 1));
    for (pace(entry); !entry->is_over && seconds_now() < warm_at && !interrupted_by; pace(entry))
        json_decref(
            take_sample(session, entry,
                        (uint64_t)ceil(fmin(warm_at - seconds_now(), 0.1) / entry->seconds) + 1));
}

static void sample_once(Session *session, Entry *entry) {
    const Effort *effort = &entry->benchmark->effort;
    json_t *sample = take_sample(session, entry, entry->iterations);
    /* A time that was asked for is a promise, so a sample that falls short is taken again. */
    while (sample && !effort->iterations &&
           entry->seconds * (double)entry->iterations < effort->min_time) {
        json_decref(sample);
        pace(entry);
        sample = take_sample(session, entry, entry->iterations);
    }
    if (!sample)
        return;
    for (int i = 0; session->supervisor->settings->counters && i < MOST_COUNTERS; i++)
        if (session->supervisor->counters >> i & 1 && !json_object_get(sample, counter_names[i]))
            set_text(sample, counter_names[i], "unavailable");
    json_array_append_new(entry->samples, sample);
    if (json_array_size(entry->samples) == 1)
        pace(entry);
    if (json_array_size(entry->samples) >= entry->wanted)
        finish(session, entry, NULL);
}

static void run_rounds(Session *session, Entry *entries, size_t count) {
    const Supervisor *supervisor = session->supervisor;
    size_t *order = ALLOCATE_ZEROED(size_t, count);
    uint64_t random = (uint64_t)(1e9 * seconds_now());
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
                          entry->benchmark->name);
            (round == 0 ? admit : round == 1 ? warm_up : sample_once)(session, entry);
            active += !entry->is_over;
        }
    }
    free(order);
}

void supervise_group(Supervisor *supervisor, const Group *group) {
    const Settings *settings = supervisor->settings;
    Session session = {
        supervisor,
        {.briefing = {group->subject, settings->placement, settings->pages, supervisor->counters}},
        ALLOCATE(Entry, group->benchmarks.count)};
    const size_t count = group->benchmarks.count;
    for (size_t i = 0; i < count; i++) {
        const Benchmark *benchmark = &group->benchmarks.at[i];
        session.entries[i] =
            (Entry){benchmark, json_copy(benchmark->fields), json_array(), .is_over = false};
    }
    for (size_t first = 0, together = settings->in_sequence ? 1 : count; first < count;
         first += together)
        run_rounds(&session, session.entries + first, together);
    worker_stop(&session.worker);
    for (size_t i = 0; i < count; i++) {
        json_decref(session.entries[i].fields);
        json_decref(session.entries[i].samples);
    }
    free(session.entries);
}
