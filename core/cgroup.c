#include "core/cgroup.h"

#include <limits.h>
#include <math.h>

#include "core/text.h"

typedef double (*Limit)(const char *folder);

/* The page cache gives way, so only anonymous memory counts as used. */
static double memory_room_v1(const char *folder) {
    return read_figure(folder, "memory.limit_in_bytes", "") -
           fmax(read_figure(folder, "memory.stat", "total_rss "), 0);
}

static double memory_room_v2(const char *folder) {
    return fmin(read_figure(folder, "memory.max", ""), read_figure(folder, "memory.high", "")) -
           fmax(read_figure(folder, "memory.stat", "anon "), 0);
}

static double cpu_quota_v1(const char *folder) {
    const double quota = read_figure(folder, "cpu.cfs_quota_us", "");
    return quota > 0 ? quota / read_figure(folder, "cpu.cfs_period_us", "") : NAN;
}

/* The file holds the quota, or "max", and then the period. */
static double cpu_quota_v2(const char *folder) {
    const double quota = read_figure(folder, "cpu.max", "");
    char label[32];
    snprintf(label, sizeof label, "%.0f ", quota);
    return quota > 0 ? quota / read_figure(folder, "cpu.max", label) : NAN;
}

static double least_up_to_mount(const char *root, const char *mount, Span group, Limit limit) {
    char folder[2 * PATH_MAX];
    const size_t top =
        snprintf(folder, PATH_MAX, "%s/sys/fs/cgroup%s%s", root, *mount ? "/" : "", mount);
    snprintf(folder + top, PATH_MAX, "%.*s", (int)span_length(group), group.at);
    double least = INFINITY;
    for (; strlen(folder) >= top; *strrchr(folder, '/') = '\0')
        least = fmin(least, limit(folder));
    return least;
}

static bool lists(Span controllers, const char *wanted) {
    while (span_length(controllers) > 0)
        if (span_is(span_take_until(&controllers, ','), wanted))
            return true;
    return false;
}

/* A line is "NUMBER:CONTROLLERS:GROUP". Version 2 names no controllers. */
static double least_limit(const char *root, const char *controller, Limit v1, Limit v2) {
    char line[PATH_MAX];
    snprintf(line, sizeof line, "%s/proc/self/cgroup", root);
    FILE *file = fopen(line, "re");
    double least = INFINITY;
    while (file && fgets(line, sizeof line, file)) {
        Span group = {line, line + strcspn(line, "\n")};
        span_take_until(&group, ':');
        const Span controllers = span_take_until(&group, ':');
        if (span_length(controllers) == 0)
            least = fmin(least, least_up_to_mount(root, "", group, v2));
        else if (lists(controllers, controller))
            least = fmin(least, least_up_to_mount(root, controller, group, v1));
    }
    if (file)
        fclose(file);
    return least;
}

double cgroup_memory_room(const char *root) {
    return least_limit(root, "memory", memory_room_v1, memory_room_v2);
}

double cgroup_cpu_quota(const char *root) {
    return least_limit(root, "cpu", cpu_quota_v1, cpu_quota_v2);
}
