/* The command's own files, other programs, and the terminal. */
#pragma once

#include <sys/types.h>

#include "core/file.h"
#include "core/memory.h"

typedef enum { STATUS_DONE, STATUS_FAILED, STATUS_BAD_INPUT } Status;

/* Prints the current error, and returns STATUS_BAD_INPUT. */
Status refuse();

/* Returns the status, unless standard output could not be written. */
Status flush_output(Status status);

/* A message for the user, on standard error. */
void tell(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* One line on a terminal, which the next replaces. Silent elsewhere. */
void show_progress(const char *format, ...) __attribute__((format(printf, 1, 2)));
void show_preparing(uint64_t left, const char *things); /* for HostPolicy */
void clear_progress();

/* Until it is restored, what a user's code prints goes to standard error, and not into our answer.
 */
int divert_standard_output();
void restore_standard_output(int diverted);

const char *own_program();

/* A path under share/mazebench, whether installed or in the build folder. The caller frees it. */
char *shared_path(const char *name);

/* Where a program is on the PATH, or NULL. The caller frees it. */
char *program_path(const char *name);

/* Starts a program with the CPUs that this process was given. `output` and `messages` become its
 * standard output and error. It is told to end when this process does. Returns -1 on failure. */
pid_t process_start(char *const *arguments, int output, int messages);

/* Returns the exit status, or 128 plus the signal. */
int process_wait(pid_t process);

/* Runs a program to its end, and returns its status, or -1. Without `output`, that is dropped, and
 * without `messages`, they go to standard error. The caller frees both. */
int process_run(char *const *arguments, Bytes *output, Bytes *messages);
