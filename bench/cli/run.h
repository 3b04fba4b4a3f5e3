/* What `run` is told, for the files that make it up. */
#pragma once

#include "bench/cli/commands.h"
#include "bench/plan/plan.h"
#include "bench/worker/supervisor.h"

typedef enum { FORMAT_CONSOLE, FORMAT_JSON, FORMAT_CSV, FORMAT_BY_NAME } ResultsFormat;

typedef struct {
    PlanRequest plan;
    const char *output, *against, *counters, *label;
    TextList context; /* each is KEY=VALUE,... */
    ResultsFormat format, out_format;
    TimeUnit time_unit;
    double threshold;
    bool interleaves, resumes, is_dry, is_coloured, counters_are_tabular;
    bool reports_aggregates_only, displays_aggregates_only;
} RunOptions;

typedef struct Destination Destination;

void declare_run_flags(Bindings *bindings, void *options);

/* `run --against`. Saves the new version's results, with the old one's inside. The supervisor's
 * results have the context. */
Status run_against(const Invocation *call, const RunOptions *options, Plan *plan,
                   Supervisor *supervisor, Destination *destination);
