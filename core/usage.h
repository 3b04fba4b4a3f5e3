/* What the process uses and may use: time and resident pages. */
#pragma once

#include "core/base.h"

double seconds_now(void);
double process_cpu_seconds(void);

uint64_t usage_peak_resident_bytes(void);

/* Returns free pages to the system and restarts the peak. Gives the bytes still resident. */
uint64_t usage_restart_resident_peak(void);

/* Fails, giving both figures, unless the machine, the cgroup and the ulimit all leave `bytes`. */
bool usage_require(double bytes, const char *purpose);
