/* The files that `run` writes. */
#pragma once

#include "bench/cli/run.h"
#include "bench/results/results_file.h"

typedef struct {
    char *path;
    ResultsFile file;
    Reporter report;
} Target;

/* Zeroed, it can be closed. */
struct Destination {
    Target whole;  /* with every sample */
    Target export; /* of aggregates alone, if one was asked for */
};

Reporter reporter_of(ResultsFormat format);

/* With --resume, the results take what the file has, and the plan keeps the rest. */
bool destination_open(Destination *destination, const RunOptions *options, Plan *plan,
                      Results *results);

/* Saves each file, and says where the results are unless the run was interrupted. */
bool destination_finish(Destination *destination, const Results *results);
void destination_close(Destination *destination);
