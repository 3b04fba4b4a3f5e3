#include "core/cgroup.h"

#include <math.h>

#include "tests/support.h"

Test(cgroup, version_2_takes_the_least_of_its_ancestors) {
    const char *root = fake_files((const char *[]){
        "proc/self/cgroup", "0::/job/step\n", "sys/fs/cgroup/job/cpu.max", "250000 100000\n",
        "sys/fs/cgroup/job/memory.max", "9000\n", "sys/fs/cgroup/job/step/cpu.max", "max 100000\n",
        "sys/fs/cgroup/job/step/memory.max", "max\n", "sys/fs/cgroup/job/step/memory.high",
        "5000\n", "sys/fs/cgroup/job/step/memory.stat", "anon 1000\nfile 3000\n", nullptr});
    cr_assert_float_eq(cgroup_cpu_quota(root), 2.5, 1e-9);
    cr_assert_float_eq(cgroup_memory_room(root), 4000, 1e-9);
}

/* A container sees its own group as the top of each mount. */
Test(cgroup, version_1_in_a_container) {
    const char *root = fake_files((const char *[]){
        "proc/self/cgroup", "5:cpuset:/x\n4:memory:/docker/id\n2:cpu,cpuacct:/docker/id\n",
        "sys/fs/cgroup/cpu/cpu.cfs_quota_us", "100000\n", "sys/fs/cgroup/cpu/cpu.cfs_period_us",
        "50000\n", "sys/fs/cgroup/memory/memory.limit_in_bytes", "7000\n", nullptr});
    cr_assert_float_eq(cgroup_cpu_quota(root), 2, 1e-9);
    cr_assert_float_eq(cgroup_memory_room(root), 7000, 1e-9);
}

Test(cgroup, no_limit_is_infinite) {
    const char *root = fake_files((const char *[]){
        "proc/self/cgroup", "1:cpu:/\n0::/\n", "sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n",
        "sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n", nullptr});
    cr_assert(isinf(cgroup_cpu_quota(root)) && isinf(cgroup_memory_room(root)));
}
