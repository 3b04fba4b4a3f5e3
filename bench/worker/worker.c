#include "bench/worker/worker.h"

#include <math.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include "bench/catalogue.h"
#include "bench/plugins/loader.h"
#include "bench/plugins/search_check.h"
#include "bench/worker/crash.h"
#include "bench/worker/measure.h"
#include "core/error.h"
#include "core/parallel.h"
#include "core/quantity.h"
#include "core/usage.h"
#include "kernels/verify/conformance.h"

static const Measurer *const measurers[] = {
    [STAGE_GEN] = &gen_measurer,       [STAGE_DECODE] = &decode_measurer,
    [STAGE_BUILD] = &build_measurer,   [STAGE_PREPARE] = &prepare_measurer,
    [STAGE_SEARCH] = &search_measurer, [STAGE_QUEUE] = &queue_measurer};

static bool find_queue(Trial *trial) {
    const char *identity = trial->task.queue;
    if (*identity)
        trial->queue = is_library(identity) ? load_queue(identity) : queue_type_or_floor(identity);
    return !*identity || trial->queue;
}

static bool find_kernel(Trial *trial) {
    const char *identity = trial->task.kernel;
    if (!*identity || trial->kernel)
        return true;
    if (!is_library(identity))
        return (trial->kernel = kernel_named(identity));
    Kernel kernel;
    if (!load_kernel(identity, &kernel))
        return false;
    trial->kernel =
        memcpy(ALLOCATE(Kernel, 1), &kernel, sizeof kernel); /* for as long as we live */
    return true;
}

static bool find_code(Trial *trial) {
    return find_queue(trial) && find_kernel(trial);
}

/* What loading a library adds is its own, but for the loader's few kilobytes. */
static Reply describe(Trial *trial) {
    enum { LOADER_BYTES = 8192 };
    Account loading = {.held = -meter_static_bytes()};
    meter_start(&loading, &loading);
    const bool is_found = find_code(trial);
    meter_stop();
    loading.held += meter_static_bytes();
    if (!is_found)
        return reply_of_error(BENCHMARK_FAILED);
    Reply reply = {.traits = {
                       .at_load = {.held = loading.held > LOADER_BYTES ? loading.held : 0,
                                   .mapped = loading.mapped},
                   }};
    if (trial->queue) {
        reply.traits.form = trial->queue->form;
        reply.traits.pops_singly = !trial->queue->pops_ties && form_is_wide(trial->queue->form);
    }
    if (trial->kernel) {
        reply.traits.search = traits_of(trial->kernel);
        snprintf(reply.traits.own_name, sizeof reply.traits.own_name, "%s", trial->kernel->name);
    }
    return reply;
}

static Reply conform(Trial *trial, Container container) {
    if (!find_code(trial) || !(trial->queue ? queue_conforms(trial->queue, container)
                                            : search_conforms(trial->kernel, container)))
        return reply_of_error(BENCHMARK_FAILED);
    Reply reply = {};
    snprintf(reply.text, sizeof reply.text, "%s",
             trial->queue ? trial->queue->paper : trial->kernel->paper);
    return reply;
}

static Reply reply_of_status(BenchmarkStatus status) {
    return status == BENCHMARK_MEASURED ? (Reply){} : reply_of_error(status);
}

/* A pool that is kept grows in the first pass alone. A leak grows in every pass. */
static bool check_for_leak(Trial *trial) {
    Facts again = facts_none();
    if (trial->kept_bytes > 0 && !measurers[trial->task.stage]->check(trial, &again))
        return false;
    if (trial->kept_bytes > 0)
        return FAIL("it leaks %s each time it runs this; %s must free all that was allocated",
                    quantity_of_bytes((double)trial->kept_bytes).text,
                    trial->queue                         ? "queue_destroy"
                    : trial->task.stage == STAGE_PREPARE ? "search_release_index"
                                                         : "search_destroy");
    return true;
}

static void note_inputs(const Workbench *bench, Facts *facts) {
    facts->checksums = bench->checksums;
    if (!bench->is_open || maze_is_network(&bench->open.loaded.maze))
        return;
    const Query first = bench->open.scenario.queries.at[0];
    facts->start_x = first.start.x;
    facts->start_y = first.start.y;
    facts->goal_x = first.goal.x;
    facts->goal_y = first.goal.y;
}

static Reply check(Trial *trial) {
    Reply reply = {.facts = facts_none()};
    if (!measurers[trial->task.stage]->check(trial, &reply.facts) || !check_for_leak(trial))
        return reply_of_error(trial->does_not_fit ? BENCHMARK_NOT_APPLICABLE : BENCHMARK_FAILED);
    note_inputs(trial->bench, &reply.facts);
    return reply;
}

static Reply time_queries(const Trial *trial) {
    Reply reply = {};
    time_each_query(trial, &reply.facts);
    return reply;
}

/* What was found before a failure still holds. */
static Reply explain(const Trial *trial) {
    Facts facts = facts_none();
    Reply reply = reply_of_status(explain_queue(trial, &facts.explanation) ? BENCHMARK_MEASURED
                                                                           : BENCHMARK_FAILED);
    reply.facts = facts;
    return reply;
}

/* Three decimals survive a results file, so what is read back ranks exactly as what was measured.
 */
static double each_of(double total, uint64_t iterations) {
    return round(1000 * total / (double)iterations) / 1000;
}

static Sample sample_of(const Timing *timing, uint64_t iterations) {
    Sample sample = {(double)iterations, each_of(1e9 * timing->watch.seconds, iterations),
                     each_of(1e9 * fmax(timing->watch.cpu_seconds, 0), iterations),
                     .query_bins = timing->query_bins};
    for (int i = 0; i < MOST_COUNTERS; i++)
        sample.counts[i] = each_of(counter_estimate(timing->watch.readings[i]), iterations);
    for (size_t bin = 0; bin < timing->query_bins; bin++)
        sample.query_times[bin] = ceil(each_of(1e9 * timing->query_seconds[bin], iterations));
    return sample;
}

static Reply sample(Trial *trial, const Request *request) {
    const Measurer *measurer = measurers[trial->task.stage];
    parallel_muster(trial->team_size);
    bool valid = !request->warms_up || measurer->time(trial, &(Timing){});
    Timing timing = {};
    double between = 0;
    for (uint64_t i = 0; valid && i < request->iterations; i++) {
        between -= seconds_now();
        crowd_branch_predictor();
        between += seconds_now();
        timing.is_last = i + 1 == request->iterations;
        valid = measurer->time(trial, &timing);
    }
    trial->team_size = parallel_disband();
    if (!valid)
        return reply_of_error(BENCHMARK_FAILED);
    return (Reply){.sample = sample_of(&timing, request->iterations),
                   .seconds_between = between / (double)request->iterations};
}

static Reply answer(Trial *trial, const Request *request) {
    trial->task = request->task;
    switch (request->ask) {
    case ASK_DESCRIBE:
        return describe(trial);
    case ASK_CONFORM:
        return conform(trial, nullptr);
    case ASK_FIND_CRASH:
        return conform(trial, crash_contain);
    case ASK_SET_UP:
        return reply_of_status(find_code(trial) ? measurers[trial->task.stage]->set_up(trial)
                                                : BENCHMARK_FAILED);
    case ASK_EQUIP:
        return reply_of_status(equip_search(trial));
    case ASK_REFERENCE:
        workbench_find_shortest(trial->bench, request->has_rivals_at_hand && trial->is_optimal);
        return (Reply){};
    case ASK_CHECK:
        return check(trial);
    case ASK_TIME_QUERIES:
        return time_queries(trial);
    case ASK_EXPLAIN:
        return explain(trial);
    default:
        return sample(trial, request);
    }
}

int worker_serve() {
    /* They last until the supervisor ends the process. */
    static Briefing briefing;
    static Request request;
    static Workbench bench;
    static LIST(Trial) trials;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    int socket = dup(STDOUT_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO); /* a user's code may print */
    if (recv(socket, &briefing, sizeof briefing, 0) != sizeof briefing)
        return EXIT_FAILURE;
    crash_watch_stack();
    counters_open(briefing.counters);
    topology_choose(briefing.placement, briefing.pages);
    topology_pin(0);
    bench = (Workbench){.subject = &briefing.subject};
    while (recv(socket, &request, sizeof request, 0) == sizeof request) {
        while (trials.count <= request.index)
            LIST_APPEND(trials, (Trial){.bench = &bench});
        const Reply reply = answer(&trials.at[request.index], &request);
        parallel_disband(); /* or idle threads would spin into the next benchmark's time */
        topology_pin(0);
        send(socket, &reply, sizeof reply, MSG_NOSIGNAL);
    }
    return EXIT_SUCCESS;
}
