#include "kernels/queues/traces/trace_file.h"
#include "tests/support.h"

static Trace read_text(const char *text) {
    Bytes bytes = {copy_text(text), strlen(text)};
    Trace trace;
    REQUIRE(trace_read(bytes, &trace));
    free(bytes.at);
    return trace;
}

static void expect_keys(Trace trace, const uint64_t *keys, size_t count) {
    cr_assert_eq(trace.keys.count, count);
    cr_expect_arr_eq(trace.keys.at, keys, count * sizeof *keys);
    trace_free(&trace);
}

Test(text_traces, priorities_are_scaled_where_they_fit) {
    const Trace trace = read_text("pqh 4 4\nins 0.5 1\nsiz\nins 5e-05 2\nprv 1\ninv\nins 2\ndmn\n");
    cr_expect(trace.decimals_scaled == 5 && !trace.keys_are_ranks);
    expect_keys(trace, (uint64_t[]){50000, 5, 200000, 5}, 4);
}

Test(text_traces, other_priorities_keep_their_order_and_ties) {
    const Trace trace = read_text("pqh 4 4\nins 1e300 1\nins 1e-300 2\nins 0.1 3\nins 0.1\ndmn\n");
    cr_expect(trace.keys_are_ranks);
    expect_keys(trace, (uint64_t[]){2, 0, 1, 1, 0}, 5);
}

Test(text_traces, a_decrease_may_round_up_but_not_rise) {
    expect_keys(read_text("pqh 1 1\nins 1.2345678 1\ndcr 1.234568 1\ndmn\n"),
                (uint64_t[]){12345678, 12345678}, 2);
    char rising[] = "pqh 1 1\nins 1.25 1\ndcr 1.26 1\n";
    Trace trace;
    cr_expect_not(trace_read((Bytes){rising, strlen(rising)}, &trace));
    trace_free(&trace);
}
