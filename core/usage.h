/* What the process uses and may use: time and memory. */
#pragma once

#include "core/base.h"

uint64_t nanoseconds_now();
double seconds_now();
double process_cpu_seconds();

/* A figure from /proc/self/status, such as "VmRSS:". */
double own_status_bytes(const char *label);

/* Infinite where there is no limit on address space or data. */
double usage_room_under_ulimits();

/* Whether the machine, the cgroup and the ulimit all leave `bytes`. */
bool usage_has_room(double bytes);

/* Fails, giving both figures, unless there is room. */
bool usage_require(double bytes, const char *purpose);
