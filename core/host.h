/* What only the program that owns the process may decide. Each may be NULL, which leaves the
 * process as it is. Set them before any thread starts. */
#pragma once

#include <stdint.h>

typedef struct {
    int (*count_cpus)(void);
    void (*before_team)(void);
    void (*on_joining_team)(int thread);
    void (*before_foreign_threads)(void); /* which inherit the caller's pinning */
    void (*on_output)(const char *hidden_file, bool is_opening); /* see file.h */
    void (*on_preparing)(uint64_t left, const char *things);     /* one call at a time */
    void (*release_free_pages)(void);
    void (*on_exhaustion)(void); /* if it returns, the process aborts */
} HostPolicy;

extern HostPolicy host_policy;

static inline void host_note_preparing(uint64_t left, const char *things) {
    if (host_policy.on_preparing)
        host_policy.on_preparing(left, things);
}
