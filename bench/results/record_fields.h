/* The fields of a record that have a value for the whole benchmark, with their names in a file. */
#pragma once

#include "bench/results/record.h"

typedef enum {
    FIELD_TEXT,
    FIELD_COUNT,
    FIELD_REAL,
    FIELD_FLAG,
    FIELD_CHECKSUM,
    FIELD_SHORT_TEXT
} FieldKind;

typedef struct {
    const char *key;
    FieldKind kind;
    size_t offset;
} RecordField;

extern const RecordField record_fields[]; /* ends with a NULL key */

#define FIELD_IN(record, field, type) (*(type *)((char *)(record) + (field)->offset))
