/* Aligned columns of text. */
#pragma once

#include <stdio.h>

#include "core/memory.h"

typedef struct {
    size_t columns;
    uint32_t flush_left; /* a bit for each column */
    bool is_coloured;    /* names in the first column are green, and times in the second yellow */
    TextList cells;      /* row by row, from the heading */
} Table;

/* Headings are split at '|'. One that starts with '<' is flush left. */
Table table_create(const char *headings);
/* Adds a cell, which is empty unless `is_shown`. */
void table_cell_if(Table *table, bool is_shown, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
#define table_cell(table, ...) table_cell_if(table, true, __VA_ARGS__)

/* Each leaves its cell empty for NAN. */
void table_time(Table *table, double nanoseconds);
void table_bytes(Table *table, double bytes);
void table_number(Table *table, int decimals, double number);

/* Leaves out empty columns, and prints nothing if there are no rows. Frees the table. */
void table_print(Table *table, FILE *stream);
