/* Counts every allocation as it happens, on every thread, so that a peak cannot hide between two
 * readings. It slows malloc down a little, so `run` has it on only outside the clock. Valid C23 and
 * C++23. */
#pragma once

#include "core/base.h"

typedef struct {
    int64_t held, peak;          /* from malloc or new, rounded up to jemalloc's size classes */
    int64_t mapped, peak_mapped; /* address space from mmap, of which any share may be in use */
} Account;

/* Adds what was counted apart, from zero, since the account last changed. */
void account_add(Account *account, Account since);

/* Until it is stopped, the calling thread charges `own` and all others charge `others`. */
void meter_start(Account *own, Account *others);
void meter_stop();

/* Has the calling thread charge another account, or none. Returns the one from before. */
Account *meter_charge(Account *account);

/* For the allocator, which reports each change while the meter is running. */
extern bool meter_is_running;
void meter_add(int64_t held, int64_t mapped);

/* The writable data of the program and of every library that it has loaded. */
int64_t meter_static_bytes();
