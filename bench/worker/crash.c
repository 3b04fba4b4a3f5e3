#include "bench/worker/crash.h"

#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include "bench/system.h"
#include "core/error.h"

enum { OVERFLOW_STATUS = 117, SECONDS_BEFORE_IT_HANGS = 4 };

/* The empty addresses under the stack, where a frame that does not fit lands. */
static uintptr_t overflow_low, overflow_high;

static void on_fault(int number, siginfo_t *fault, void *context) {
    (void)context;
    if ((uintptr_t)fault->si_addr >= overflow_low && (uintptr_t)fault->si_addr < overflow_high)
        _exit(OVERFLOW_STATUS);
    raise(number);
}

void crash_watch_stack() {
    enum { PAGE = 1 << 16, LOADER_BYTES = 1 << 24, LARGEST_FRAME = 1 << 30 };
    static char handlers_stack[1 << 16];
    pthread_attr_t attributes;
    if (pthread_getattr_np(pthread_self(), &attributes) != 0)
        return;
    void *end;
    size_t bytes;
    pthread_attr_getstack(&attributes, &end, &bytes);
    pthread_attr_destroy(&attributes);
    /* The loader is the highest thing mapped, and the heap's blocks lie under it. */
    overflow_low = greater_of((uintptr_t)end - LARGEST_FRAME, getauxval(AT_BASE) + LOADER_BYTES);
    overflow_high = (uintptr_t)end + PAGE;
    sigaltstack(&(stack_t){.ss_sp = handlers_stack, .ss_size = sizeof handlers_stack}, nullptr);
    sigaction(SIGSEGV,
              &(struct sigaction){.sa_sigaction = on_fault,
                                  .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND},
              nullptr);
}

void crash_after_a_while() {
    alarm(SECONDS_BEFORE_IT_HANGS);
}

void crash_describe(int status) {
    if (status == OVERFLOW_STATUS)
        error_set("crashed: stack overflow, from deep recursion or a large local array");
    else if (status == 128 + SIGALRM)
        error_set("it hangs, or takes over %d s", SECONDS_BEFORE_IT_HANGS);
    else if (status > 128)
        error_set("crashed: %s%s", strsignal(status - 128),
                  status - 128 == SIGKILL ? ", perhaps for lack of memory" : "");
    else
        error_set("crashed: it ended with status %d", status);
}

/* In memory that the copy shares. */
typedef struct {
    bool has_returned;
    int status;
    char error[1024];
} Report;

static void run_and_exit(int (*body)(void *context), void *context, Report *report) {
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    crash_watch_stack();
    report->status = body(context);
    snprintf(report->error, sizeof report->error, "%s", error_message());
    report->has_returned = true;
    _exit(EXIT_SUCCESS);
}

bool crash_isolate(int (*body)(void *context), void *context, int *status) {
    Report *shared =
        mmap(nullptr, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    fflush(stdout);
    const pid_t process = shared == MAP_FAILED ? -1 : fork();
    if (process < 0)
        memory_exhausted();
    if (process == 0)
        run_and_exit(body, context, shared);
    const int ending = process_wait(process);
    const Report report = *shared;
    munmap(shared, sizeof *shared);
    if (ending == 128 + SIGPIPE)
        raise(SIGPIPE); /* the reader has gone, which is no fault of the user's code */
    if (!report.has_returned) {
        crash_describe(ending);
        return false;
    }
    error_set("%s", report.error);
    *status = report.status;
    return true;
}

typedef struct {
    bool (*play)(void *context);
    void *context;
} Play;

static int play_silently(void *context) {
    const Play *play = context;
    const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    dup2(nowhere, STDOUT_FILENO);
    dup2(nowhere, STDERR_FILENO);
    crash_after_a_while();
    return play->play(play->context);
}

bool crash_contain(bool (*play)(void *context), void *context) {
    int has_passed = false;
    return crash_isolate(play_silently, &(Play){play, context}, &has_passed) && has_passed;
}
