/* Results as a table for people, and as Google Benchmark's CSV. */
#pragma once

#include <jansson.h>
#include <stdio.h>

void console_print_context(FILE *stream, const json_t *results);

/* The benchmarks from these places on, in `benchmarks` and in `not_measured`. */
void console_print_rows(FILE *stream, const json_t *results, size_t first_row,
                        size_t first_not_measured);
void console_print_rankings(FILE *stream, const json_t *results);

/* All three. */
void console_print(FILE *stream, const json_t *results);

void csv_print(FILE *stream, const json_t *results);
