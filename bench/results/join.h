#pragma once

#include "bench/results/results.h"

/* Loads several results files as one. Its context is the first's, with each file's own in
 * `machines`; each record has the index of its `machine`. Where a name recurs, the first is kept
 * and the name is added to `repeated`. Fails if two files give one name to different inputs. The
 * caller frees the results, even on failure. */
bool results_join(const TextList *paths, Results *joined, Names *repeated);
