#include <time.h>
#include <unistd.h>

#include "bench/cli/commands.h"
#include "bench/cli/resume.h"
#include "bench/plan/context.h"
#include "bench/results/json.h"
#include "bench/worker/supervisor.h"
#include "core/error.h"
#include "core/usage.h"

typedef struct {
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

static const char *fresh_path(const Settings *settings) {
    char stamp[32];
    strftime(stamp, sizeof stamp, "%Y-%m-%d-%H%M%S", localtime(&(time_t){time(NULL)}));
    const char *ending = settings->out_format == FORMAT_CSV       ? "csv"
                         : settings->out_format == FORMAT_CONSOLE ? "txt"
                                                                  : "json";
    return folder_create("results")
               ? lasting(format_text("results/%s-%d.%s", stamp, getpid(), ending))
               : NULL;
}

static bool open_results(const Settings *settings, Plan *plan, Results *results, Saver *saver) {
    saver->report = reporters[settings->out_format ? settings->out_format : FORMAT_JSON];
    if (settings->resume && saver->report != json_print)
        return FAIL("--resume needs a results file in JSON");
    const char *path = settings->output   ? settings->output
                       : settings->resume ? resume_find(results->context)
                                          : fresh_path(settings);
    if (!path)
        return false;
    for (size_t i = 0; i < plan->inputs.count; i++)
        if (files_are_same(path, plan->inputs.at[i]))
            return check_output(path, plan->inputs.at[i]);
    if (!results_file_claim(&saver->file, path, settings->resume))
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
    }
    if (status != STATUS_DONE)
        refuse();
    return status;
}

static Status run_groups(Supervisor *supervisor, const Plan *plan, Saver *saver) {
    Results *results = supervisor->results;
    const bool is_console = supervisor->settings->format <= FORMAT_CONSOLE;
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
    (is_console ? console_print_rankings : reporters[supervisor->settings->format])(stdout,
                                                                                    results);
    if (!results_file_save(&saver->file, results, saver->report))
        return refuse();
    tell(interrupted_by ? "interrupted; what was finished is in %s, and the same command with "
                          "--resume does the rest"
                        : "the results are in %s",
         saver->file.name);
    if (interrupted_by) {
        signal(interrupted_by, SIG_DFL);
        raise(interrupted_by);
    }
    return status_of(results);
}

static Status run_plan(const Settings *settings, Plan *plan, unsigned counters) {
    Results results = {.context = describe_context(settings, plan, counters, settings->command),
                       .shown_counters = settings->counters ? counters : 0};
    json_t *warnings = json_incref(json_object_get(results.context, "warnings")), *warning;
    Saver saver = {0};
    const bool is_open = open_results(settings, plan, &results, &saver);
    size_t index;
    json_array_foreach (is_open ? warnings : NULL, index, warning)
        tell("warning: %s", json_string_value(warning));
    Supervisor supervisor = {.settings = settings,
                             .counters = counters,
                             .results = &results,
                             .total = plan->benchmark_count,
                             .on_benchmark = save_progress,
                             .context = &saver};
    Status status = !is_open            ? refuse()
                    : settings->against ? run_against(settings, &saver.file)
                                        : run_groups(&supervisor, plan, &saver);
    supervisor_free(&supervisor);
    results_file_release(&saver.file);
    results_free(&results);
    json_decref(warnings);
    return status;
}

Status command_run(const Settings *settings) {
    unsigned counters;
    Plan plan = {0};
    topology_choose(settings->placement, settings->pages);
    /* Workers keep freed pages, so that no sample pays the kernel, or a hypervisor, for pages that
     * its rival had for nothing. They have one arena, as a thread's own is emptied when the
     * thread ends. With several NUMA nodes, fresh pages are what keeps memory local. */
    if (topology()->numa_nodes == 1)
        setenv("MALLOC_CONF", "oversize_threshold:0,dirty_decay_ms:-1,narenas:1", 0);
    bool valid =
        (!(settings->against && settings->resume) || FAIL("--against cannot be resumed")) &&
        counters_parse(settings->counters, &counters) && plan_create(settings, &plan);
    for (size_t i = 0; valid && settings->list_only && i < plan.groups.count; i++)
        for (size_t j = 0; j < plan.groups.at[i].benchmarks.count; j++)
            puts(plan.groups.at[i].benchmarks.at[j].record.label.name);
    Status status = !valid                ? refuse()
                    : settings->list_only ? STATUS_DONE
                                          : run_plan(settings, &plan, counters);
    plan_free(&plan);
    return status;
}
