#include "bench/harness/worker.h"

#include <inttypes.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include "bench/harness/measure.h"
#include "bench/results/results.h"
#include "bench/user_queue.h"
#include "core/error.h"
#include "core/usage.h"
#include "kernels/queues/conformance.h"
#include "kernels/queues/queues.h"

static const Measurer *const measurers[] = {[STAGE_GEN] = &gen_measurer,
                                            [STAGE_DECODE] = &decode_measurer,
                                            [STAGE_BUILD] = &build_measurer,
                                            [STAGE_SEARCH] = &search_measurer,
                                            [STAGE_QUEUE] = &queue_measurer};

static bool find_queue(Trial *trial) {
    const char *identity = trial->task.queue;
    if (*identity)
        trial->queue = strchr(identity, '/')                        ? user_queue_load(identity)
                       : strcmp(identity, queue_of_floor.name) == 0 ? &queue_of_floor
                                                                    : queue_type_named(identity);
    return !*identity || trial->queue;
}

static json_t *conform(const Trial *trial) {
    if (!queue_conforms(trial->queue))
        return failure("failed", error_message());
    return json_pack("{s:s}", "paper", valid_text(trial->queue->paper));
}

static json_t *prepare(Trial *trial) {
    Readiness readiness = measurers[trial->task.stage]->prepare(trial);
    if (readiness != READY)
        return failure(readiness == REFUSED ? "refused" : "not applicable", error_message());
    return json_object();
}

static json_t *check(Trial *trial) {
    json_t *fields = json_object();
    if (!measurers[trial->task.stage]->check(trial, fields)) {
        json_decref(fields);
        return failure("failed", error_message());
    }
    if (trial->bench->is_open) {
        char checksum[32];
        snprintf(checksum, sizeof checksum, "%016" PRIx64,
                 maze_checksum(&trial->bench->open.loaded.maze));
        set_text(fields, "maze_checksum", checksum);
    }
    return fields;
}

static json_t *sample(Trial *trial, const Request *request, unsigned counters) {
    const Measurer *measurer = measurers[trial->task.stage];
    double query_seconds[MOST_QUERY_BINS] = {0};
    trial->query_seconds = query_seconds;
    bool valid = !request->warms_up || measurer->time(trial, &(Stopwatch){0});
    memset(query_seconds, 0, sizeof query_seconds);
    Stopwatch watch = {0};
    for (uint64_t i = 0; valid && i < request->iterations; i++)
        valid = measurer->time(trial, &watch);
    trial->query_seconds = NULL;
    if (!valid)
        return failure("failed", error_message());
    const double iterations = (double)request->iterations;
    json_t *reply = json_pack("{s:I, s:f, s:f}", "iterations", (json_int_t)request->iterations,
                              "real_time", 1e9 * watch.seconds / iterations, "cpu_time",
                              1e9 * watch.cpu_seconds / iterations);
    for (int i = 0; i < MOST_COUNTERS; i++)
        if (counters >> i & 1)
            set_real(reply, counter_names[i], watch.counts[i] / iterations);
    if (query_seconds[0] > 0) {
        json_t *times = json_array();
        for (int bin = 0; bin < MOST_QUERY_BINS && query_seconds[bin] > 0; bin++)
            json_array_append_new(
                times, json_integer((json_int_t)(1e9 * query_seconds[bin] / iterations) + 1));
        json_object_set_new(reply, "query_times", times);
    }
    return reply;
}

int worker_serve(void) {
    /* They last until the supervisor ends the process. */
    static Briefing briefing;
    static Request request;
    static Workbench bench;
    static LIST(Trial) trials;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    int socket = dup(STDOUT_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO); /* a user's queue may print */
    if (recv(socket, &briefing, sizeof briefing, 0) != sizeof briefing)
        return EXIT_FAILURE;
    unsigned counters = counters_open(briefing.counters);
    topology_choose(briefing.placement, briefing.pages);
    topology_pin(0);
    bench = (Workbench){.subject = &briefing.subject, .operations = json_object()};
    while (recv(socket, &request, sizeof request, 0) == sizeof request) {
        while (trials.count <= request.index)
            LIST_APPEND(trials, (Trial){.bench = &bench});
        Trial *trial = &trials.at[request.index];
        trial->task = request.task;
        json_t *reply = request.ask <= ASK_PREPARE && !find_queue(trial)
                            ? failure("failed", error_message())
                        : request.ask == ASK_CONFORM ? conform(trial)
                        : request.ask == ASK_PREPARE ? prepare(trial)
                        : request.ask == ASK_CHECK   ? check(trial)
                                                     : sample(trial, &request, counters);
        char *text = json_dumps(reply, JSON_COMPACT);
        send(socket, text, strlen(text), MSG_NOSIGNAL);
        free(text);
        json_decref(reply);
    }
    return EXIT_SUCCESS;
}
