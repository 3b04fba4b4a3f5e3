#include "bench/system.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdarg.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/error.h"
#include "core/topology.h"

static bool is_progress_shown;

void clear_progress(void) {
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

Status refuse(void) {
    tell("%s", error_message());
    return STATUS_BAD_INPUT;
}

char *lasting(char *text) {
    static TextList kept;
    LIST_APPEND(kept, text);
    return text;
}

const char *own_program(void) {
    static char *path;
    if (!path)
        path = realpath("/proc/self/exe", NULL);
    return path ? path : "mazebench";
}

char *shared_path(const char *name) {
    const char *program = own_program();
    int folder_length = (int)(path_base_name(program) - program);
    char *in_build = lasting(format_text("%.*sshare/mazebench/%s", folder_length, program, name));
    return file_exists(in_build)
               ? in_build
               : lasting(format_text("%.*s../share/mazebench/%s", folder_length, program, name));
}

pid_t process_start(char *const *arguments, int output, int messages) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, messages, STDERR_FILENO);
    topology_unpin();
    fflush(stdout);
    pid_t process;
    int failure = posix_spawnp(&process, arguments[0], &actions, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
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

/* The stream that is -1 is captured. */
static int run_capturing(char *const *arguments, int output, int messages, Bytes *captured) {
    int capture = memfd_create("captured", MFD_CLOEXEC);
    pid_t process =
        process_start(arguments, output < 0 ? capture : output, messages < 0 ? capture : messages);
    int status = process < 0 ? -1 : process_wait(process);
    if (captured && status >= 0 &&
        !file_read(lasting(format_text("/proc/self/fd/%d", capture)), captured))
        status = -1;
    close(capture);
    return status;
}

int process_run(char *const *arguments, Bytes *output) {
    return run_capturing(arguments, -1, STDERR_FILENO, output);
}

int process_run_quietly(char *const *arguments, Bytes *messages) {
    int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    int status = run_capturing(arguments, nowhere, -1, messages);
    close(nowhere);
    return status;
}
