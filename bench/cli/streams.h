/* `-` for standard input and output, in `gen`, `solve` and `convert`. */
#pragma once

#include "bench/flags.h"

/* Where `gen` and `convert` write. */
typedef struct {
    const char *path, *ending;
} Destination;

extern const Flag destination_flags[];

/* What was typed, unless that is `-`. NULL stays NULL. */
const char *input_path(const char *typed);
const char *output_path(const char *typed);

/* A name whose ending says what to write: that of --format, or else of the output. Standard output
 * takes a PNG, or text if it is a terminal. */
const char *name_for_format(const Destination *destination);

/* Fails if `output` is standard output, and that is a terminal. */
bool check_takes_binary(const char *output);
