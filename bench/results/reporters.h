/* Results as a table for people, and as Google Benchmark's JSON and CSV. */
#pragma once

#include <stdio.h>

#include "bench/results/results.h"

typedef void (*Reporter)(FILE *stream, const Results *results);

void console_print_context(FILE *stream, const Results *results);

/* The benchmarks from record number `first` on. */
void console_print_rows(FILE *stream, const Results *results, size_t first);
void console_print_rankings(FILE *stream, const Results *results);

/* All three. */
void console_print(FILE *stream, const Results *results);

void json_print(FILE *stream, const Results *results);
void csv_print(FILE *stream, const Results *results);
