/* Graphs (.gr) and coordinates (.co) of the Ninth DIMACS Challenge, and the syntax that its files
 * share. */
#pragma once

#include "core/text.h"
#include "maze/network.h"

bool dimacs_read_coordinates(Bytes bytes, Network *network);

/* Errors are left on the stream. */
void dimacs_write_graph(FILE *stream, const Network *network, const char *comment, int threads);
void dimacs_write_coordinates(FILE *stream, const Network *network, int threads);

/* The next line that is neither blank nor a comment. */
bool dimacs_next(Lines *lines, Span *line);

/* Takes these words from the line, or fails. */
bool dimacs_expect(Span *line, const char *words);
bool dimacs_take(Span *line, const char *what, uint64_t least, uint64_t most, uint64_t *value);

/* Whether dimacs_write_coordinates() wrote this file. */
bool dimacs_coordinates_are_ours(const char *path);
