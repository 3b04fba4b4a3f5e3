/* A spec or a workload whose keys take lists, braid=0/0.1/1, or ranges, size=1000..1000000x10. */
#pragma once

#include "core/memory.h"

/* Adds the text of each point, with the last key changing fastest. Any other text, such as a file's
 * name, is one point. Sets `is_sweep` if the points differ in more than their seeds. The caller
 * frees the points, even on failure. */
bool sweep_expand(const char *text, TextList *points, bool *is_sweep);
