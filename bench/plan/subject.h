/* A group's maze, loaded with its queries. */
#pragma once

#include "bench/plan/plan.h"
#include "maze/formats/scenario.h"

typedef struct {
    LoadedMaze loaded;
    Scenario scenario; /* always has the queries, wherever they came from */
} OpenSubject;

/* Sets the paths. With no `source`, the map is found from the scenario. A Moving AI scenario
 * brings eight moves with it. */
bool subject_locate(Subject *subject, const char *source, const char *scenario);

/* The caller closes it, even on failure. The goals of a list of sources are left unset. */
bool subject_open(const Subject *subject, int threads, OpenSubject *open);
Checksums subject_checksums(const OpenSubject *open);
void subject_close(OpenSubject *open);
