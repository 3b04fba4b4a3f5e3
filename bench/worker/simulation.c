#include "bench/worker/simulation.h"

#include <math.h>
#include <sys/mman.h>
#include <unistd.h>

#include "bench/system.h"
#include "core/error.h"
#include "core/text.h"
#include "kernels/search/built_in.h"

static bool write_replay(FILE *file, const Rehearsal *rehearsal) {
    const Trace *trace = rehearsal->trace;
    const Replay replay = rehearsal_replay(rehearsal);
    const ReplayHeader header = {trace->operations.count, trace->untimed, trace->name_count,
                                 trace->named.count, replay.skips_stale};
    fwrite(&header, sizeof header, 1, file);
    fwrite(replay.keys, sizeof *replay.keys, header.operation_count, file);
    fwrite(replay.named, sizeof *replay.named, header.named_count, file);
    fwrite(replay.operations, 1, header.operation_count, file);
    free(replay.gone);
    return (fflush(file) == 0 && !ferror(file)) || FAIL("cannot hand the trace over: %m");
}

/* Callgrind ends with a line that names the events, and one of their counts, without any last
 * zeros. */
static double count_of(const char *log, const char *event) {
    const char *names = strstr(log, "Events    :"), *counts = strstr(log, "Collected :");
    if (!names || !counts)
        return NAN;
    Span name = {names + strlen("Events    :"), strchrnul(names, '\n')},
         count = {counts + strlen("Collected :"), strchrnul(counts, '\n')};
    while (span_length(name) > 0) {
        const Span figure = span_take_word(&count);
        if (span_is(span_take_word(&name), event))
            return span_length(figure) > 0 ? strtod(figure.at, nullptr) : 0;
    }
    return NAN;
}

/* The caches are the same everywhere, and so is the environment, whose size moves the stack. */
static bool run_callgrind(const char *program, int descriptor, bool is_floor, Bytes *log) {
    char *path = format_text("/proc/self/fd/%d", descriptor), *valgrind = program_path("valgrind");
    const int status =
        process_run((char *[]){"env", "-i", valgrind ? valgrind : "valgrind", "--tool=callgrind",
                               "--callgrind-out-file=/dev/null", "--vgdb=no",
                               "--toggle-collect=mazebench_counted*", "--cache-sim=yes",
                               "--branch-sim=yes", "--I1=32768,8,64", "--D1=32768,8,64",
                               "--LL=8388608,16,64", (char *)program, path, nullptr},
                    nullptr, log);
    free(path);
    free(valgrind);
    if (status > 128)
        return FAIL("under Valgrind: %s", strsignal(status - 128));
    if (status == REPLAY_GAVE_WRONG_KEYS)
        return is_floor || FAIL("under Valgrind, the replay did not give the trace's keys");
    return status == 0 || FAIL("Valgrind could not run the replay (status %d)", status);
}

bool simulate_replay(const char *program, const Rehearsal *rehearsal, EventCounts *counts) {
    FILE *file = fdopen(memfd_create("replay", 0), "w");
    if (!file)
        return FAIL("cannot hand the trace over: %m");
    Bytes log = {};
    const bool has_run =
        write_replay(file, rehearsal) &&
        run_callgrind(program, fileno(file), rehearsal->type == &queue_of_floor, &log);
    if (has_run)
        *counts = (EventCounts){count_of(log.at, "Ir"),
                                count_of(log.at, "DLmr") + count_of(log.at, "DLmw"),
                                count_of(log.at, "Bcm") + count_of(log.at, "Bim")};
    fclose(file);
    free(log.at);
    return has_run && (counts->instructions > 0 || FAIL("Valgrind counted nothing"));
}
