#include "bench/plugins/replayer.h"

#include "bench/plugins/compiler.h"
#include "bench/system.h"

char *replayer_of_file(const char *value) {
    static const Unit unit = {
        "QUEUE",
        "mazebench_users_queue",
        {"kernels/queues/queue_unit.c", "kernels/queues/traces/replay_unit.c"},
        "-DQUEUE_ALONE",
        .is_for_valgrind = true};
    Built built;
    return compiler_build(value, &unit, false, &built) ? built.library : nullptr;
}

char *replayer_of_built_in(const QueueType *type) {
    const QueueForm form = type->form;
    char *value = shared_path("source/");
    append_text(&value, "%s", type->source);
    if (!form_is_wide(form))
        append_text(&value, ":-DQUEUE_KEY_BITS=%d,-DQUEUE_ITEM_BITS=%d,-DQUEUE_DOUBLE_KEYS=%d",
                    form.key_bits, form.item_bits, form.has_double_keys);
    char *program = replayer_of_file(value);
    free(value);
    return program;
}
