/* Old results against new. docs/method.md gives the rules for each verdict. */
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>

/* With `is_paired`, sample i of both came from the same round. `passed` tells the exit status. */
json_t *compare_results(const json_t *old, const json_t *new, double threshold, bool is_paired);
void comparison_print(FILE *stream, const json_t *comparison);
