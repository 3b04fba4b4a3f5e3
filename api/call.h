/* What every call of mazebench.h does on its way in and out. */
#pragma once

#include <locale.h>
#include <mazebench/mazebench.h>

typedef struct {
    locale_t outer; /* the caller's, whose decimal point may not be a spec's */
} Call;

Call call_begin();

/* Turns the error, unless it is done, into a status. */
MazebenchStatus call_end(Call call, bool is_done);

/* Checks a count of threads, where 0 is the default. Under a ulimit, it may come out as 1. */
bool call_take_threads(int *threads);
