/* Whether the inputs that two sets of results call by one name are the same. */
#pragma once

#include "bench/results/results.h"

/* The checksum that goes with each name. Zeroed, it knows none. */
typedef struct {
    Names names;
    WordList checksums;
} Identities;

void identities_add(Identities *known, const Results *results);

/* Fails, naming it, if one of the record's inputs is known with other content. */
bool identities_check(const Identities *known, const Record *record);

/* Whether it is only a user's file that differs. */
bool identities_know_another_version(const Identities *known, const Record *record);
void identities_free(Identities *known);

/* Which input of the benchmark differs, as "the maze" or the like; or NULL. A user's file is not
 * an input here, since it is what two runs are compared to judge. */
const char *differing_input(const Record *a, const Record *b);

/* Says so if some of these results cannot be checked, as those of older releases cannot. */
void note_missing_checksums(const Results *results, const char *path);
