#include "bench/catalogue.h"
#include "bench/plan/plan.h"
#include "bench/plugins/replayer.h"
#include "bench/system.h"
#include "core/error.h"

static bool needs_simulating() {
    const bool has_counters = counters_open(EXPLAINING_COUNTERS) == EXPLAINING_COUNTERS;
    counters_close();
    char *valgrind = program_path("valgrind");
    const bool has_valgrind = valgrind != nullptr;
    free(valgrind);
    if (!has_counters && !has_valgrind)
        tell("warning: this machine has no counters, so --explain gives only times; install "
             "valgrind to simulate them");
    return !has_counters && has_valgrind;
}

static char *replayer_for(const Plan *plan, const char *identity) {
    for (size_t i = 0; i < plan->plugins.count; i++)
        if (strcmp(plan->plugins.at[i]->library, identity) == 0)
            return replayer_of_file(plan->plugins.at[i]->value);
    return replayer_of_built_in(queue_type_or_floor(identity));
}

void plan_add_replayers(Plan *plan) {
    if (!needs_simulating())
        return;
    Names queues = {};
    TextList programs = {};
    for (Group *group = plan->groups.at; group < plan->groups.at + plan->groups.count; group++)
        for (size_t i = 0; i < group->benchmarks.count; i++) {
            Benchmark *benchmark = &group->benchmarks.at[i];
            Task *task = &benchmark->task;
            if (!*task->queue || benchmark->objection)
                continue;
            const size_t index = names_add(&queues, task->queue);
            if (index >= programs.count &&
                !text_list_keep(&programs, replayer_for(plan, task->queue)))
                tell("warning: %s cannot be simulated: %s", benchmark->record.label.queue,
                     error_message());
            snprintf(task->replayer, sizeof task->replayer, "%s",
                     programs.at[index] ? programs.at[index] : "");
        }
    names_free(&queues);
    text_list_free(&programs);
}
