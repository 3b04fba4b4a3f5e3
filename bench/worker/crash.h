/* Tells how a process that ran a user's code came to its end. */
#pragma once

/* Makes an overflow of the calling thread's stack end the process in a way of its own. */
void crash_watch_stack();

/* Ends the process in a few seconds, as one that hangs. */
void crash_after_a_while();

/* Sets the error, given the status from process_wait(). */
void crash_describe(int status);

/* Calls `play` in a silent copy of this process. Fails with its error, or with how it crashed. */
bool crash_contain(bool (*play)(void *context), void *context);

/* Calls `body` in a copy of this process, and sets `status` to what it returns. Fails with how it
 * crashed. No team of threads may have run yet. */
bool crash_isolate(int (*body)(void *context), void *context, int *status);
