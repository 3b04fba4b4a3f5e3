#include "bench/machine/topology.h"
#include "tests/support.h"

/* Each test is a process of its own, so each loads the topology afresh. */
static void expect_order(const char *machine, Placement placement, const int *order, int count) {
    setenv("HWLOC_SYNTHETIC", machine, 1);
    topology_choose(placement, PAGES_FIRST_TOUCH);
    cr_assert_eq(topology()->cpus, count);
    cr_assert_arr_eq(topology()->cpu_order, order, count * sizeof *order);
}

Test(topology, compact_fills_a_socket_and_then_cores_before_smt) {
    expect_order("package:2 numa:1 core:2 pu:2", PLACE_COMPACT, (int[]){0, 2, 4, 6, 1, 3, 5, 7}, 8);
    cr_assert(topology()->cores == 4 && topology()->cores_in_first_socket == 2 &&
              topology()->numa_nodes == 2);
}

Test(topology, spread_takes_sockets_in_turn) {
    expect_order("package:2 numa:1 core:2 pu:2", PLACE_SPREAD, (int[]){0, 4, 2, 6, 1, 5, 3, 7}, 8);
}

Test(topology, fast_cores_come_before_efficient_ones) {
    setenv("HWLOC_XMLFILE", TESTS_FOLDER "/bench/hybrid.xml", 1);
    cr_assert_arr_eq(topology()->cpu_order, ((int[]){4, 6, 0, 2, 5, 7, 1, 3}), 8 * sizeof(int));
}
