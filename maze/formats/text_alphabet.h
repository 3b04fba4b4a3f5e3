/* Which of a text's characters are wall, which are floor, and which mark the ends. */
#pragma once

#include "maze/formats/text_layout.h"
#include "maze/grid.h"

/* By the byte of a cell. A count may stop growing once it is large. */
typedef struct {
    uint64_t counts[256];
    Point first[256], last[256];
} Census;

typedef struct {
    bool is_wall[256];
    bool has_mark[2];
    Point marks[2];
    bool has_blank_floor, is_binary;
} Alphabet;

/* `walls` is what the user says, or is empty. Fails on a character that has no place. */
bool alphabet_choose(const TextLayout *layout, const Census *census, const char *walls,
                     Alphabet *alphabet);
