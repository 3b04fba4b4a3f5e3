#pragma once

#include <jansson.h>

#include "core/memory.h"

/* Loads several results files as one. Its context is the first's, with each file's own in
 * `machines`; each row has the index of its `machine`. Where a name recurs, the first is kept
 * and the name is added to `repeated`. Returns NULL on failure. */
json_t *results_join(const TextList *paths, json_t *repeated);
