#include "bench/cli/destination.h"

#include <time.h>
#include <unistd.h>

#include "bench/cli/resume.h"
#include "core/error.h"

Reporter reporter_of(ResultsFormat format) {
    return format == FORMAT_CONSOLE ? console_print : format == FORMAT_CSV ? csv_print : json_print;
}

static char *fresh_path(Reporter report) {
    char stamp[32];
    strftime(stamp, sizeof stamp, "%Y-%m-%d-%H%M%S", localtime(&(time_t){time(nullptr)}));
    const char *ending = report == csv_print ? "csv" : report == console_print ? "txt" : "json";
    return folder_create("results") ? format_text("results/%s-%d.%s", stamp, getpid(), ending)
                                    : nullptr;
}

static bool claim(Target *target, const Plan *plan, bool continues_it) {
    for (size_t i = 0; i < plan->inputs.count; i++)
        if (files_are_same(target->path, plan->inputs.at[i]))
            return check_output(target->path, plan->inputs.at[i]);
    return results_file_claim(&target->file, target->path, continues_it);
}

static Target target_asked_for(const RunOptions *options) {
    const bool is_named_csv = options->output && path_has_ending(options->output, ".csv");
    return (Target){.path = options->output ? copy_text(options->output) : nullptr,
                    .report = options->out_format != FORMAT_BY_NAME
                                  ? reporter_of(options->out_format)
                              : is_named_csv ? csv_print
                                             : json_print};
}

bool destination_open(Destination *destination, const RunOptions *options, Plan *plan,
                      Results *results) {
    Target *whole = &destination->whole, *export = &destination->export;
    *whole = target_asked_for(options);
    if (options->reports_aggregates_only && options->output) {
        const bool is_device = file_exists(options->output) && !is_regular_file(options->output);
        *export = *whole;
        *whole = (Target){is_device ? nullptr : path_with_ending(options->output, ".samples.json"),
                          .report = json_print};
    }
    if (options->resumes && whole->report != json_print)
        return FAIL("--resume needs a results file in JSON");
    if (!whole->path)
        whole->path = options->resumes ? resume_find(results->context) : fresh_path(whole->report);
    return whole->path && claim(whole, plan, options->resumes) &&
           (results_file_is_empty(&whole->file) || resume_from(whole->path, plan, results)) &&
           (!export->path || claim(export, plan, false));
}

bool destination_finish(Destination *destination, const Results *results) {
    Target *whole = &destination->whole, *export = &destination->export;
    Results aggregates = *results;
    aggregates.shown.aggregates_only = true;
    if (!results_file_save(&whole->file, results, whole->report) ||
        (export->path && !results_file_save(&export->file, &aggregates, export->report)))
        return false;
    if (interrupted_by)
        tell("interrupted; what was finished is in %s, and the same command with --resume does "
             "the rest",
             whole->path);
    else if (export->path)
        tell("the aggregates are in %s, and the results with every sample are in %s", export->path,
             whole->path);
    else
        tell("the results are in %s", whole->path);
    return true;
}

void destination_close(Destination *destination) {
    results_file_release(&destination->whole.file);
    results_file_release(&destination->export.file);
    free(destination->whole.path);
    free(destination->export.path);
}
