/* What a search makes of a query. Valid C17 and C++17. */
#pragma once

#include "core/memory.h"

#define NO_PATH UINT64_MAX /* as a length */

typedef enum { OUTCOME_FOUND, OUTCOME_NO_PATH, OUTCOME_CUT_OFF, OUTCOME_GAVE_UP } Outcome;

typedef struct {
    Outcome outcome;
    uint64_t length, settled;
    WordList path; /* owned; node ids from start to goal */
} Answer;
