#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <sys/socket.h>
#include <unistd.h>

#include "bench/system.h"
#include "bench/worker/crash.h"
#include "bench/worker/worker.h"
#include "core/error.h"

/* The socket is the worker's standard output. */
static bool start(Worker *worker) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
        return FAIL("cannot start a worker: %m");
    pid_t process =
        process_start((char *[]){(char *)own_program(), "worker", nullptr}, ends[1], STDERR_FILENO);
    close(ends[1]);
    if (process < 0) {
        close(ends[0]);
        return false;
    }
    worker->process = process;
    worker->socket = ends[0];
    send(worker->socket, &worker->briefing, sizeof worker->briefing, MSG_NOSIGNAL);
    return true;
}

static int stop(Worker *worker) {
    kill(worker->process, SIGKILL);
    close(worker->socket);
    int status = process_wait(worker->process);
    worker->process = 0;
    return status;
}

void worker_stop(Worker *worker) {
    if (worker->process)
        stop(worker);
}

Reply reply_of_error(BenchmarkStatus status) {
    Reply reply = {.status = status};
    snprintf(reply.text, sizeof reply.text, "%s", error_message());
    return reply;
}

Reply worker_ask(Worker *worker, const Request *request, double timeout) {
    if (!worker->process && !start(worker))
        return reply_of_error(BENCHMARK_REFUSED);
    send(worker->socket, request, sizeof *request, MSG_NOSIGNAL);
    int ready = poll(&(struct pollfd){worker->socket, POLLIN, 0}, 1,
                     timeout > 0 ? (int)(1000 * timeout) + 1 : -1);
    Reply reply;
    if (ready > 0 && recv(worker->socket, &reply, sizeof reply, 0) == sizeof reply)
        return reply;
    int status = stop(worker);
    if (ready == 0)
        error_set("timed out: it took over %g s, or hangs", timeout);
    else
        crash_describe(status);
    return reply_of_error(ready == 0 ? BENCHMARK_TIMED_OUT : BENCHMARK_CRASHED);
}

Reply worker_examine(Ask ask, PluginKind kind, const char *identity) {
    const double timeout = kind == PLUGIN_SEARCH && ask != ASK_DESCRIBE ? 120 : 15;
    Worker examiner = {};
    Request request = {.ask = ask};
    snprintf(kind == PLUGIN_QUEUE ? request.task.queue : request.task.kernel, PATH_MAX, "%s",
             identity);
    const Reply reply = worker_ask(&examiner, &request, timeout);
    worker_stop(&examiner);
    return reply;
}

Reply worker_check(PluginKind kind, const char *identity) {
    /* A search's mazes are few, so each has a process of its own from the start. */
    if (kind == PLUGIN_SEARCH)
        return worker_examine(ASK_FIND_CRASH, kind, identity);
    const Reply verdict = worker_examine(ASK_CONFORM, kind, identity);
    if (verdict.status != BENCHMARK_CRASHED)
        return verdict;
    const Reply found = worker_examine(ASK_FIND_CRASH, kind, identity);
    if (found.status == BENCHMARK_FAILED)
        error_set("%s; --sanitize may show why", found.text);
    else
        error_set("%s, in the conformance check; --sanitize may show why", verdict.text);
    return reply_of_error(BENCHMARK_CRASHED);
}
