#include "bench/system.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <signal.h>
#include <stdarg.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench/machine/topology.h"
#include "core/error.h"
#include "core/text.h"

static bool is_progress_shown;

void clear_progress() {
    if (is_progress_shown)
        fputs("\r\033[K", stderr);
    is_progress_shown = false;
}

void show_progress(const char *format, ...) {
    struct winsize size;
    if (ioctl(STDERR_FILENO, TIOCGWINSZ, &size) != 0)
        return;
    char line[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, lesser_of(sizeof line, size.ws_col ? size.ws_col : 80), format, arguments);
    va_end(arguments);
    fprintf(stderr, "\r\033[K%s", line);
    is_progress_shown = true;
}

void show_preparing(uint64_t left, const char *things) {
    show_progress("preparing: %" PRIu64 " %s left", left, things);
}

void tell(const char *format, ...) {
    clear_progress();
    fflush(stdout);
    va_list arguments;
    va_start(arguments, format);
    fputs("mazebench: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
}

Status refuse() {
    tell("%s", error_message());
    return STATUS_BAD_INPUT;
}

Status flush_output(Status status) {
    clear_progress();
    if (fflush(stdout) == 0 && !ferror(stdout))
        return status;
    clearerr(stdout);
    tell("cannot write to standard output");
    return STATUS_BAD_INPUT;
}

int divert_standard_output() {
    fflush(stdout);
    const int diverted = dup(STDOUT_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    return diverted;
}

void restore_standard_output(int diverted) {
    fflush(stdout);
    dup2(diverted, STDOUT_FILENO);
    close(diverted);
}

const char *own_program() {
    static char *path;
    if (!path)
        path = realpath("/proc/self/exe", nullptr);
    return path ? path : "mazebench";
}

char *shared_path(const char *name) {
    const char *program = own_program();
    int folder_length = (int)(path_base_name(program) - program);
    char *in_build = format_text("%.*sshare/mazebench/%s", folder_length, program, name);
    if (file_exists(in_build))
        return in_build;
    free(in_build);
    return format_text("%.*s../share/mazebench/%s", folder_length, program, name);
}

char *program_path(const char *name) {
    const char *folders = getenv("PATH");
    for (Span rest = span_of(folders ? folders : ""); span_length(rest) > 0;) {
        const Span folder = span_take_until(&rest, ':');
        char *path = format_text("%.*s/%s", (int)span_length(folder), folder.at, name);
        if (is_regular_file(path) && access(path, X_OK) == 0)
            return path;
        free(path);
    }
    return nullptr;
}

/* Returns only if the program cannot be run. */
static void become(char *const *arguments, int output, int messages, pid_t parent) {
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    if (getppid() == parent && dup2(output, STDOUT_FILENO) >= 0 &&
        dup2(messages, STDERR_FILENO) >= 0)
        execvp(arguments[0], arguments);
}

pid_t process_start(char *const *arguments, int output, int messages) {
    topology_unpin();
    fflush(stdout);
    int ends[2] = {-1, -1}, failure = 0; /* the child writes its error, or closes its end by exec */
    const pid_t parent = getpid(), process = pipe2(ends, O_CLOEXEC) == 0 ? fork() : -1;
    if (process == 0) {
        become(arguments, output, messages, parent);
        _exit(write(ends[1], &errno, sizeof errno) > 0);
    }
    if (process < 0)
        failure = errno;
    close(ends[1]);
    if (process > 0 && read(ends[0], &failure, sizeof failure) > 0)
        process_wait(process);
    close(ends[0]);
    if (failure)
        error_set("cannot run %s: %s", arguments[0], strerror(failure));
    return failure ? -1 : process;
}

int process_wait(pid_t process) {
    int status = 0;
    while (waitpid(process, &status, 0) < 0 && errno == EINTR)
        continue;
    return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

static bool read_capture(int capture, Bytes *bytes) {
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", capture);
    return !bytes || file_read(path, bytes);
}

int process_run(char *const *arguments, Bytes *output, Bytes *messages) {
    const int captures[2] = {memfd_create("output", MFD_CLOEXEC),
                             memfd_create("messages", MFD_CLOEXEC)};
    const pid_t process =
        process_start(arguments, captures[0], messages ? captures[1] : STDERR_FILENO);
    int status = process < 0 ? -1 : process_wait(process);
    if (status >= 0 && !(read_capture(captures[0], output) && read_capture(captures[1], messages)))
        status = -1;
    close(captures[0]);
    close(captures[1]);
    return status;
}
