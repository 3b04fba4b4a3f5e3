#include "bench/cli/destination.h"
#include "bench/plan/context.h"
#include "bench/results/json.h"
#include "core/error.h"
#include "core/usage.h"

typedef struct {
    Target *target;
    double next_save;
    bool has_failed;
} Saver;

/* After every benchmark, until the file is so large that saving would take over the run. */
static void save_progress(Supervisor *supervisor) {
    Saver *saver = supervisor->context;
    Target *target = saver->target;
    double began = seconds_now();
    if (began < saver->next_save || !is_regular_file(target->path))
        return;
    saver->has_failed = !results_file_save(&target->file, supervisor->results, target->report);
    double cost = seconds_now() - began;
    saver->next_save = cost > 0.005 ? began + 30 * cost : 0;
}

static void on_interruption(int number) {
    interrupted_by = number;
}

static Status status_of(const Results *results) {
    const Record *const first = results->records.at, *const end = first + results->records.count;
    bool has_any_time = false;
    for (const Record *record = first; record < end; record++)
        has_any_time |= record->status == BENCHMARK_MEASURED;
    Status status = STATUS_DONE;
    for (const Record *record = first; record < end; record++) {
        Status own = record_is_fault(record) ? STATUS_FAILED : STATUS_DONE;
        /* A run in which nothing applies was asked for wrongly. */
        if (record->status == BENCHMARK_REFUSED || (own == STATUS_DONE && !has_any_time))
            own = STATUS_BAD_INPUT;
        if (own > status)
            error_set("%s: %s", record->label.name, record->reason);
        status = greater_of(status, own);
        if (status == STATUS_DONE && record->facts.wrong_published_lengths > 0) {
            error_set("the scenario file for %s is at fault: the reference search agrees with us, "
                      "and not with "
                      "%.0f of its published lengths, the first on line %.0f",
                      record->label.maze, record->facts.wrong_published_lengths,
                      record->facts.first_wrong_line);
            status = STATUS_FAILED;
        }
    }
    if (status != STATUS_DONE)
        refuse();
    return status;
}

static Results as_displayed(const RunOptions *options, const Results *results) {
    Results displayed = *results;
    displayed.shown.is_coloured = options->is_coloured;
    displayed.shown.aggregates_only =
        options->reports_aggregates_only || options->displays_aggregates_only;
    return displayed;
}

/* On the console, those from record number `first` on. */
static void display_rows(const RunOptions *options, const Results *results, size_t first) {
    const Results displayed = as_displayed(options, results);
    clear_progress();
    if (options->format == FORMAT_CONSOLE)
        console_print_rows(stdout, &displayed, first);
    fflush(stdout);
}

static Status run_groups(const RunOptions *options, const Plan *plan, Supervisor *supervisor,
                         Destination *destination) {
    Results *results = supervisor->results;
    Saver saver = {.target = &destination->whole};
    supervisor->on_benchmark = save_progress;
    supervisor->context = &saver;
    const bool is_console = options->format == FORMAT_CONSOLE;
    set_flag(results->context, "complete", false);
    save_progress(supervisor);
    if (is_console)
        console_print_context(stdout, results);
    display_rows(options, results, 0);
    for (size_t i = 0; i < plan->groups.count && !interrupted_by && !saver.has_failed; i++) {
        const size_t first = results->records.count;
        supervise_group(supervisor, &plan->groups.at[i]);
        save_progress(supervisor);
        display_rows(options, results, first);
    }
    supervisor->context = nullptr;
    set_flag(results->context, "complete", supervisor->done == supervisor->total);
    const Results displayed = as_displayed(options, results);
    (is_console ? console_print_rankings : reporter_of(options->format))(stdout, &displayed);
    return !destination_finish(destination, results) ? refuse()
           : interrupted_by                          ? STATUS_FAILED
                                                     : status_of(results);
}

static Results results_for(const Invocation *call, const RunOptions *options, const Plan *plan,
                           unsigned counters) {
    const RunFacts facts = {.command = call->words,
                            .given = &call->given,
                            .label = options->label,
                            .settings = &options->context,
                            .interleaves = options->interleaves,
                            .is_dry = options->is_dry,
                            .counters = counters,
                            .were_counters_asked_for = options->counters != nullptr};
    const bool has_one_unit = options->time_unit != UNIT_ANY;
    return (Results){.context = describe_context(&options->plan, plan, facts),
                     .shown = {.counters = options->counters ? counters : 0,
                               .unit = has_one_unit ? options->time_unit : UNIT_NS,
                               .has_one_unit = has_one_unit}};
}

static Status run_plan(const Invocation *call, const RunOptions *options, Plan *plan,
                       unsigned counters) {
    Results results = results_for(call, options, plan, counters);
    json_t *warnings = json_incref(json_object_get(results.context, "warnings")), *warning;
    Destination destination = {};
    const bool is_open = destination_open(&destination, options, plan, &results),
               runs_here = !options->against || plan->new_version;
    size_t index;
    json_array_foreach (is_open ? warnings : nullptr, index, warning)
        tell("warning: %s", json_string_value(warning));
    if (is_open && runs_here && options->plan.explains)
        plan_add_replayers(plan);
    if (runs_here) {
        signal(SIGINT, on_interruption);
        signal(SIGTERM, on_interruption);
    }
    if (options->is_dry)
        plan_set_repetitions(plan, 1, true);
    Supervisor supervisor = {.placement = options->plan.placement,
                             .pages = options->plan.pages,
                             .interleaves = options->interleaves,
                             .explains = options->plan.explains,
                             .counters =
                                 counters | (options->plan.explains ? EXPLAINING_COUNTERS : 0),
                             .results = &results,
                             .total = plan->benchmark_count};
    Status status = !is_open           ? refuse()
                    : options->against ? run_against(call, options, plan, &supervisor, &destination)
                                       : run_groups(options, plan, &supervisor, &destination);
    supervisor_free(&supervisor);
    destination_close(&destination);
    results_free(&results);
    json_decref(warnings);
    return status;
}

/* The two versions of a user's file share their names. */
static Status list_names(const Plan *plan) {
    Names names = {};
    for (const Group *group = plan->groups.at; group < plan->groups.at + plan->groups.count;
         group++)
        for (size_t i = 0; i < group->benchmarks.count; i++)
            names_add(&names, group->benchmarks.at[i].record.label.name);
    for (size_t i = 0; i < names.count; i++)
        puts(names.at[i]);
    names_free(&names);
    return STATUS_DONE;
}

static Status run(const Invocation *call, const void *context) {
    const RunOptions *options = context;
    unsigned counters;
    Plan plan = {};
    topology_choose(options->plan.placement, options->plan.pages);
    /* Workers keep freed pages, so that no sample pays the kernel, or a hypervisor, for pages that
     * its rival had for nothing. They have one arena, as a thread's own is emptied when the
     * thread ends. With several NUMA nodes, fresh pages are what keeps memory local. */
    if (topology()->numa_nodes == 1)
        setenv("MALLOC_CONF", "oversize_threshold:0,dirty_decay_ms:-1,narenas:1", 0);
    if (options->against && options->resumes) {
        error_set("--against cannot be resumed");
        return refuse();
    }
    const bool valid = counters_parse(options->counters, &counters) &&
                       plan_create(&options->plan, &call->given, &plan);
    Status status = !valid                     ? refuse()
                    : options->plan.lists_only ? list_names(&plan)
                                               : run_plan(call, options, &plan, counters);
    plan_free(&plan);
    if (interrupted_by) {
        fflush(stdout);
        signal(interrupted_by, SIG_DFL);
        raise(interrupted_by);
    }
    return status;
}

const Command run_command = {.name = "run",
                             .usage = "",
                             .summary = "time and verify benchmarks, and save the results",
                             .options_size = sizeof(RunOptions),
                             .declare = declare_run_flags,
                             .run = run};
