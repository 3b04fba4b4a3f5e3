#include "bench/machine/counters.h"

#include <math.h>

#include "tests/support.h"

Test(counters, a_shared_register_is_scaled_over_the_stretch_itself) {
    cr_assert_float_eq(counter_estimate((CounterReading){300, 100, 25}), 1200, 1e-9);
    cr_assert_float_eq(counter_estimate((CounterReading){300, 100, 100}), 300, 1e-9);
    cr_assert(isnan(counter_estimate((CounterReading){0, 100, 0})));
}

Test(counters, a_hybrid_processor_has_a_device_for_each_kind_of_core) {
    uint64_t types[MOST_CORE_KINDS];
    const char *plain = fake_files((const char *[]){"cpu/type", "4", "power/type", "9", nullptr});
    cr_assert(counters_core_kinds(plain, types) == 1 && types[0] == 0);
    const char *hybrid =
        fake_files((const char *[]){"cpu_core/type", "4", "cpu_core/cpus", "0-7", "cpu_atom/type",
                                    "10", "cpu_atom/cpus", "8-15", "power/type", "9", nullptr});
    cr_assert(counters_core_kinds(hybrid, types) == 2 && types[0] == 10 && types[1] == 4);
}
