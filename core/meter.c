#include "core/meter.h"

#include <link.h>

bool meter_is_running;
static thread_local bool has_started_it;
static thread_local Account *own_account;
static Account *others_account;

void meter_start(Account *own, Account *others) {
    assert(!meter_is_running);
    has_started_it = true;
    own_account = own;
    __atomic_store_n(&others_account, others, __ATOMIC_RELEASE);
    __atomic_store_n(&meter_is_running, true, __ATOMIC_RELAXED);
}

void meter_stop() {
    __atomic_store_n(&meter_is_running, false, __ATOMIC_RELAXED);
    __atomic_store_n(&others_account, nullptr, __ATOMIC_RELEASE);
    own_account = nullptr;
}

Account *meter_charge(Account *account) {
    Account *before = own_account;
    own_account = account;
    return before;
}

static int add_static_bytes(struct dl_phdr_info *library, size_t size, void *total) {
    (void)size;
    for (const ElfW(Phdr) *segment = library->dlpi_phdr;
         segment < library->dlpi_phdr + library->dlpi_phnum; segment++)
        if (segment->p_type == PT_TLS || (segment->p_type == PT_LOAD && segment->p_flags & PF_W))
            *(int64_t *)total += (int64_t)segment->p_memsz;
    return 0;
}

int64_t meter_static_bytes() {
    int64_t total = 0;
    dl_iterate_phdr(add_static_bytes, &total);
    return total;
}

static void add_to(int64_t *total, int64_t *peak, int64_t bytes) {
    const int64_t now = __atomic_add_fetch(total, bytes, __ATOMIC_RELAXED);
    int64_t known = __atomic_load_n(peak, __ATOMIC_RELAXED);
    while (now > known && !__atomic_compare_exchange_n(peak, &known, now, true, __ATOMIC_RELAXED,
                                                       __ATOMIC_RELAXED))
        continue;
}

void meter_add(int64_t held, int64_t mapped) {
    Account *account =
        has_started_it ? own_account : __atomic_load_n(&others_account, __ATOMIC_ACQUIRE);
    if (!account)
        return;
    add_to(&account->held, &account->peak, held);
    add_to(&account->mapped, &account->peak_mapped, mapped);
}

static int64_t highest(int64_t a, int64_t b) {
    return a > b ? a : b;
}

void account_add(Account *account, Account since) {
    account->peak = highest(account->peak, account->held + since.peak);
    account->peak_mapped = highest(account->peak_mapped, account->mapped + since.peak_mapped);
    account->held += since.held;
    account->mapped += since.mapped;
}
