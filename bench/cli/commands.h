/* One function for each command. */
#pragma once

#include "bench/results/results_file.h"
#include "bench/settings.h"
#include "bench/system.h"

Status command_gen(const Settings *settings);
Status command_solve(const Settings *settings);
Status command_run(const Settings *settings);
Status command_compare(const Settings *settings);
Status command_report(const Settings *settings);
Status command_convert(const Settings *settings);
Status command_trace(const Settings *settings);
Status command_merge(const Settings *settings);
Status command_list(const Settings *settings);

/* `run --against`. Saves the new build's results, with the old one's inside. */
Status run_against(const Settings *settings, ResultsFile *file);
