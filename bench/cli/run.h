/* What `run` is told, for the files that make it up. */
#pragma once

#include "bench/cli/commands.h"
#include "bench/plan/plan.h"
#include "bench/results/results_file.h"

typedef enum { FORMAT_CONSOLE, FORMAT_JSON, FORMAT_CSV } ResultsFormat;

typedef struct {
    PlanRequest plan;
    const char *output, *against, *counters;
    ResultsFormat format, out_format;
    double threshold;
    bool interleaves, resumes, lists_only;
} RunOptions;

void declare_run_flags(Bindings *bindings, void *options);

/* `run --against`. Saves the new build's results, with the old one's inside. */
Status run_against(const Invocation *call, const RunOptions *options, ResultsFile *file);
