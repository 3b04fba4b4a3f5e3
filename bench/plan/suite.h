/* A suite file: blocks of the flags of `run`, one to a line. docs/formats.md defines it. */
#pragma once

#include "bench/plan/block.h"

typedef struct {
    LIST(Block) blocks;
    TextList texts; /* that the blocks point to */
} Suite;

/* Paths in the text are taken from `folder`, which is empty or ends in a slash. */
bool suite_parse(Bytes bytes, const char *folder, Suite *suite);

/* By the name of one that we ship, or by path. */
bool suite_load(const char *name, Suite *suite);
void suite_free(Suite *suite);

/* The names of those that we ship, sorted. The caller frees the list. */
TextList suite_names();

/* A suite's first comment. The caller frees it. */
char *suite_summary(const char *name);
