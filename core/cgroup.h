/* The limits that control groups put on this process, as in a container or a batch job.
 *
 * `root` stands before /proc and /sys, and is empty but in tests. A limit is the least over the
 * process's group and its ancestors, in either version of the interface, or INFINITY.
 */
#pragma once

/* Bytes left before the process is throttled or killed. */
double cgroup_memory_room(const char *root);

/* The CPUs' worth of time that it may use. */
double cgroup_cpu_quota(const char *root);
