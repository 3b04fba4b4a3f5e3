#include <time.h>
#include <unistd.h>

#include "bench/cli/resume.h"
#include "bench/cli/run.h"
#include "bench/plan/context.h"
#include "bench/results/json.h"
#include "bench/worker/supervisor.h"
#include "core/error.h"
#include "core/usage.h"

typedef struct {
    char *path;
    ResultsFile file;
    Reporter report;
    double next_save;
    bool has_failed;
} Saver;

static const Reporter reporters[] = {
    [FORMAT_CONSOLE] = console_print, [FORMAT_JSON] = json_print, [FORMAT_CSV] = csv_print};

/* After every benchmark, until the file is so large that saving would take over the run. */
static void save_progress(Supervisor *supervisor) {
    Saver *saver = supervisor->context;
    double began = seconds_now();
    if (began < saver->next_save || !is_regular_file(saver->file.name))
        return;
    saver->has_failed = !results_file_save(&saver->file, supervisor->results, saver->report);
    double cost = seconds_now() - began;
    saver->next_save = cost > 0.005 ? began + 30 * cost : 0;
}

static char *fresh_path(const RunOptions *options) {
    char stamp[32];
    strftime(stamp, sizeof stamp, "%Y-%m-%d-%H%M%S", localtime(&(time_t){time(nullptr)}));
    const char *ending = options->out_format == FORMAT_CSV       ? "csv"
                         : options->out_format == FORMAT_CONSOLE ? "txt"
                                                                 : "json";
    return folder_create("results") ? format_text("results/%s-%d.%s", stamp, getpid(), ending)
                                    : nullptr;
}

static bool open_results(const RunOptions *options, Plan *plan, Results *results, Saver *saver) {
    saver->report = reporters[options->out_format];
    if (options->resumes && saver->report != json_print)
        return FAIL("--resume needs a results file in JSON");
    const char *path = saver->path = options->output    ? copy_text(options->output)
                                     : options->resumes ? resume_find(results->context)
                                                        : fresh_path(options);
    if (!path)
        return false;
    for (size_t i = 0; i < plan->inputs.count; i++)
        if (files_are_same(path, plan->inputs.at[i]))
            return check_output(path, plan->inputs.at[i]);
    if (!results_file_claim(&saver->file, path, options->resumes))
        return false;
    return results_file_is_empty(&saver->file) || resume_from(path, plan, results);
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

static Status run_groups(Supervisor *supervisor, const Plan *plan, ResultsFormat format,
                         Saver *saver) {
    Results *results = supervisor->results;
    const bool is_console = format == FORMAT_CONSOLE;
    signal(SIGINT, on_interruption);
    signal(SIGTERM, on_interruption);
    set_flag(results->context, "complete", false);
    save_progress(supervisor);
    if (is_console) {
        console_print_context(stdout, results);
        console_print_rows(stdout, results, 0);
    }
    for (size_t i = 0; i < plan->groups.count && !interrupted_by && !saver->has_failed; i++) {
        const size_t first = results->records.count;
        supervise_group(supervisor, &plan->groups.at[i]);
        save_progress(supervisor);
        clear_progress();
        if (is_console)
            console_print_rows(stdout, results, first);
        fflush(stdout);
    }
    set_flag(results->context, "complete", supervisor->done == supervisor->total);
    (is_console ? console_print_rankings : reporters[format])(stdout, results);
    if (!results_file_save(&saver->file, results, saver->report))
        return refuse();
    tell(interrupted_by ? "interrupted; what was finished is in %s, and the same command with "
                          "--resume does the rest"
                        : "the results are in %s",
         saver->file.name);
    return interrupted_by ? STATUS_FAILED : status_of(results);
}

static Status run_plan(const Invocation *call, const RunOptions *options, Plan *plan,
                       unsigned counters) {
    const RunFacts facts = {call->words, options->interleaves, counters,
                            options->counters != nullptr};
    Results results = {.context = describe_context(&options->plan, plan, facts),
                       .shown_counters = options->counters ? counters : 0};
    json_t *warnings = json_incref(json_object_get(results.context, "warnings")), *warning;
    Saver saver = {};
    const bool is_open = open_results(options, plan, &results, &saver);
    size_t index;
    json_array_foreach (is_open ? warnings : nullptr, index, warning)
        tell("warning: %s", json_string_value(warning));
    if (is_open && options->plan.explains && !options->against)
        plan_add_replayers(plan);
    Supervisor supervisor = {.placement = options->plan.placement,
                             .pages = options->plan.pages,
                             .interleaves = options->interleaves,
                             .explains = options->plan.explains,
                             .counters =
                                 counters | (options->plan.explains ? EXPLAINING_COUNTERS : 0),
                             .results = &results,
                             .total = plan->benchmark_count,
                             .on_benchmark = save_progress,
                             .context = &saver};
    Status status = !is_open           ? refuse()
                    : options->against ? run_against(call, options, &saver.file)
                                       : run_groups(&supervisor, plan, options->format, &saver);
    supervisor_free(&supervisor);
    results_file_release(&saver.file);
    free(saver.path);
    results_free(&results);
    json_decref(warnings);
    return status;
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
    for (size_t i = 0; valid && options->lists_only && i < plan.groups.count; i++)
        for (size_t j = 0; j < plan.groups.at[i].benchmarks.count; j++)
            puts(plan.groups.at[i].benchmarks.at[j].record.label.name);
    Status status = !valid                ? refuse()
                    : options->lists_only ? STATUS_DONE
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
