/* The file that a run writes its results to, which no other run may write meanwhile. */
#pragma once

#include "bench/results/reporters.h"

typedef struct {
    const char *name; /* as the user gave it */
    char *path;       /* past any links; NULL until it is claimed */
    int lock;         /* -1 for a device or a pipe */
} ResultsFile;

/* Fails if another process has it. Unless `continues_it`, a file that is there is moved to a free
 * name beside it. */
bool results_file_claim(ResultsFile *file, const char *name, bool continues_it);
bool results_file_is_empty(const ResultsFile *file);

/* Replaces the whole file, or leaves it as it was. */
bool results_file_save(ResultsFile *file, const Results *results, Reporter report);

/* Removes the file if nothing was saved in it. */
void results_file_release(ResultsFile *file);
