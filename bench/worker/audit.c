#include <math.h>

#include "bench/machine/allocator.h"
#include "bench/machine/resident.h"
#include "bench/worker/measure.h"

static Account *ledger_of(const Trial *trial) {
    Workbench *bench = trial->bench;
    size_t index = 0;
    while (index < bench->ledgers.count && bench->ledgers.at[index].queue != trial->queue)
        index++;
    if (index == bench->ledgers.count)
        LIST_APPEND(bench->ledgers, (QueueLedger){trial->queue, trial->task.queue_at_load});
    return &bench->ledgers.at[index].account;
}

static Account holding(Account account) {
    return (Account){account.held, account.held, account.mapped, account.mapped};
}

void audit_start(Audit *audit, Trial *trial) {
    const Account held = trial->queue ? *ledger_of(trial) : (Account){};
    *audit =
        (Audit){.observer = {.state = holding(trial->task.kernel_at_load), .queue = holding(held)},
                .resident_before = resident_restart_peak()};
    meter_start(&audit->observer.state,
                trial->queue ? &audit->observer.queue : &audit->observer.state);
}

/* The worker also holds other benchmarks' graphs, which are no part of this one's peak. */
void audit_read_resident(Audit *audit) {
    Account *outer = meter_charge(nullptr);
    audit->resident_growth =
        greater_of(resident_peak_bytes(), audit->resident_before) - audit->resident_before;
    meter_charge(outer);
}

void audit_finish(Audit *audit, Trial *trial, int64_t graph_bytes, Facts *facts) {
    meter_stop();
    const Account state = audit->observer.state, queue = audit->observer.queue,
                  at_load = trial->task.kernel_at_load;
    const bool is_foreign = trial->kernel && trial->kernel->foreign;
    if (is_foreign && !trial->kernel->never_frees)
        trial->kept_bytes = state.held + state.mapped - at_load.held - at_load.mapped;
    if (trial->queue) {
        Account *ledger = ledger_of(trial);
        trial->kept_bytes = queue.held + queue.mapped - ledger->held - ledger->mapped;
        *ledger = queue;
    }
    const double growth = (double)audit->resident_growth,
                 counted = (double)(state.peak + queue.peak);
    facts->peak_resident_bytes = growth + (double)trial->input_bytes;
    if (!allocator_is_metered())
        return;
    facts->graph_bytes = (double)graph_bytes;
    facts->index_bytes = trial->kernel && trial->kernel->prepare ? (double)trial->index_bytes : NAN;
    facts->state_bytes = (double)state.peak;
    /* Outgrown blocks stay resident for a while, and huge pages round everything up. */
    const double explained = 3 * counted + (16 << 20);
    const int64_t mapped = queue.peak_mapped + (is_foreign ? state.peak_mapped : 0);
    if (mapped > 0) {
        facts->mapped_bytes = (double)mapped;
    } else if (trial->queue && growth > explained) {
        facts->untracked_resident_bytes = growth - counted;
    } else {
        facts->queue_peak_bytes = (double)queue.peak;
        facts->max_bytes_used = facts->graph_bytes + counted;
    }
}

void note_queue(const Trial *trial, const QueueCounts *counts, Facts *facts) {
    facts->pushes = (double)counts->pushes;
    facts->pops = (double)counts->pops;
    facts->stale_pops = (double)counts->stale_pops;
    facts->decrease_keys = (double)counts->decreases;
    facts->queue_peak_items = (double)counts->peak_items;
    const QueueType *type = trial->queue;
    if (!type)
        return;
    const bool is_textbook = trial->kernel && trial->kernel->is_textbook;
    facts->batches = type->pops_ties && !trial->task.options.pops_singly && !is_textbook;
    facts->entry_bytes = type->entry_bytes;
    facts->has_decrease_key = type->has_decrease_key;
    facts->removes = type->remove != nullptr;
    facts->key_bits = type->form.key_bits;
    facts->item_bits = type->form.item_bits;
    facts->double_keys = type->form.has_double_keys;
    facts->monotone_only = type->is_monotone;
}
