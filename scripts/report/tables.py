"""The tables of rankings, benchmarks, comparisons and machines."""

from collections.abc import Iterator

from columns import Value, numbers, sizes, texts, times
from exhibit import Table
from model import Analysis, Row, Series, excess_length, ranking_title, tied_with
from scaling_figures import measures_of
from words import interval, listed, size


def known_bytes(row: Row, key: str) -> Value:
    return "unknown" if row.get("memory_unknown") else row.get(key)


def traits(entry: Row) -> str:
    if "entry_bytes" not in entry:
        return ""
    form = (
        " with no item"
        if entry.get("item_bits") == 0
        else " with double keys"
        if entry.get("double_keys")
        else " with 32-bit keys" * (entry.get("key_bits") == 32)
    )
    claims = {"removes": "removal", "batches": "batches", "monotone_only": "monotone only"}
    return ", ".join(
        [
            f"{entry['entry_bytes']} B entries{form}",
            "decrease-key" if entry["has_decrease_key"] else "lazy",
            *(word for key, word in claims.items() if entry.get(key)),
        ]
    )


def worst_pop(analysis: Analysis, ranking: Row, entry: Row) -> float | None:
    """Over the workloads of the ranking's family that were explained."""
    pops = [
        row["pop_ns_max"]
        for row in analysis.benchmarks
        if "pop_ns_max" in row
        and row["queue"] == entry["name"]
        and (ranking["kind"] == "overall" or row["family"] == ranking["title"])
    ]
    return max(pops, default=None)


def notes(analysis: Analysis, ranking: Row, entry: Row) -> str:
    of_queues = ranking["kind"] != "kernels"
    tied = tied_with(analysis, ranking, entry)
    longer = excess_length(entry)
    said = {
        f"tied with {listed(tied, 3)}": tied,
        "varies too much to tell from the first": entry["may_be_fastest"],
        traits(entry): of_queues,
        f"paths {longer} longer": longer,
        "may not be shortest": not of_queues and not entry["optimal"] and not longer,
        "without the time to prepare": not of_queues and "index_bytes" in entry,
    }
    return "; ".join(note for note, applies in said.items() if applies)


def ranking_table(analysis: Analysis, ranking: Row) -> Table:
    of_queues = ranking["kind"] != "kernels"
    rows: list[Row] = [
        entry
        | {
            "interval": interval(entry) * (entry["name"] != ranking["baseline"]),
            "worst": worst_pop(analysis, ranking, entry),
            "notes": notes(analysis, ranking, entry),
        }
        for entry in ranking["entries"]
    ]
    if (floor := ranking["floor_ns_per_operation"]) is not None:
        rows.append(
            {"name": "floor", "ns_per_operation": floor, "notes": "the replay loop with no queue"}
        )
    gaps = dict.fromkeys((gap["name"], gap["status"]) for gap in ranking["missing"])
    rows += [{"name": name, "notes": f"not ranked: {status}"} for name, status in gaps]
    memory = "queue_peak_bytes" if of_queues else "max_bytes_used"
    columns = [
        texts("name", (analysis.label(row["name"]) for row in rows)),
        numbers("rank", (row.get("rank") for row in rows)),
        numbers("ratio", (row.get("ratio") for row in rows), 2),
        texts("95% interval", (row.get("interval", "") for row in rows), is_numeric=True),
        numbers("ns/op", (row.get("ns_per_operation") for row in rows), 1)
        if of_queues
        else times("time", (row.get("time") for row in rows)),
        sizes("peak", (known_bytes(row, memory) for row in rows)),
        times("worst pop", (row.get("worst") for row in rows)),
        texts("notes", (row["notes"] for row in rows)),
    ]
    return Table("ranking", ranking_title(analysis, ranking), columns)


def measures_table(analysis: Analysis, name: str, searches: Series) -> Table:
    found, length, time, memory = zip(*map(measures_of, searches.values()), strict=True)
    columns = [
        texts("search", map(analysis.label, searches)),
        numbers("found (%)", found, 0),
        numbers("length over shortest", length, 2),
        times("time per query", time),
        sizes("memory", memory),
    ]
    return Table("searches", analysis.label(name), columns)


COUNTS = {
    "length": "length",
    "settled": "settled",
    "pushes": "pushes",
    "pops": "pops",
    "stale pops": "stale_pops",
    "decreases": "decrease_keys",
    "peak entries": "queue_peak_items",
}


def benchmark_tables(analysis: Analysis) -> Iterator[Table]:
    rows = analysis.benchmarks
    columns = [
        texts("benchmark", (analysis.label(row["name"]) for row in rows)),
        numbers("run", (row["machine"] + 1 if len(analysis.runs) > 1 else None for row in rows)),
        times("median", (row["median"] for row in rows)),
        numbers("95% margin (%)", (row["margin"] and 100 * row["margin"] for row in rows), 1),
        numbers("samples", (row["repetitions"] for row in rows)),
        sizes("graph", (row.get("graph_bytes") for row in rows)),
        sizes("state", (row.get("state_bytes") for row in rows)),
        sizes("queue", (known_bytes(row, "queue_peak_bytes") for row in rows)),
        sizes("resident", (row.get("peak_resident_bytes") for row in rows)),
        *(numbers(heading, [row.get(key) for row in rows]) for heading, key in COUNTS.items()),
    ]
    if rows:
        yield Table("benchmarks", "Every benchmark", columns)


def not_measured_tables(analysis: Analysis) -> Iterator[Table]:
    rows = analysis.not_measured
    columns = [
        texts("benchmark", (analysis.label(row["name"]) for row in rows)),
        *(texts(key, [row[key] for row in rows]) for key in ("status", "reason")),
    ]
    if rows:
        yield Table("not-measured", "Benchmarks with no time", columns)


def comparison_tables(analysis: Analysis) -> Iterator[Table]:
    if not analysis.comparison:
        return
    lost = ({"name": name, "verdict": why} for name, why in analysis.comparison["lost"].items())
    rows: list[Row] = [*analysis.comparison["benchmarks"], *lost]
    old, new = ([row.get(key) for row in rows] for key in ("old_time", "new_time"))
    columns = [
        texts("benchmark", (analysis.label(row["name"]) for row in rows)),
        times("old", old, new),
        times("new", new, old),
        numbers("ratio", (row.get("ratio") for row in rows), 2),
        texts("95% interval", (interval(row) if "high" in row else "" for row in rows), True),
        texts("time", (row["verdict"] for row in rows)),
        texts("memory", (row.get("memory_verdict", "") for row in rows)),
        texts("simulated counts", (f"more {r['more_of']}" if "more_of" in r else "" for r in rows)),
    ]
    changes = ", ".join(difference["field"] for difference in analysis.comparison["differences"])
    caption = "Old against new" + (f"; the two runs differ in {changes}" if changes else "")
    yield Table("old-against-new", caption, columns)


MACHINE_FIELDS = (
    "label date resumed commits user_context host_name processor num_cpus usable_cpus cores "
    "sockets numa_nodes caches pinning placement memory governor huge_pages load_avg "
    "perf_counters compiler flags MALLOC_CONF mazebench_version command shard warnings"
)


def machine_tables(analysis: Analysis) -> Iterator[Table]:
    def shown(field: str, value: object) -> str:
        if isinstance(value, dict):
            return ", ".join(f"{key}: {item}" for key, item in value.items())
        if isinstance(value, list) and field == "resumed":
            return ", ".join(run["date"] for run in value)
        if isinstance(value, list):
            return (
                ", ".join(
                    f"L{item['level']} {size(item['size'])}" if field == "caches" else str(item)
                    for item in value
                )
                or "none"
            )
        return str(value)

    for index, machine in analysis.runs.items():
        fields = [field for field in MACHINE_FIELDS.split() if field in machine]
        values = texts("value", [shown(field, machine[field]) for field in fields])
        which = f" of run {index + 1}" if len(analysis.runs) > 1 else ""
        yield Table(
            "machine", f"The machine and the build{which}", [texts("field", fields), values]
        )
