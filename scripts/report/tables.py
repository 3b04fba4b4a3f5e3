"""The tables of a report. Their figures are plain numbers, with the unit in the heading."""

from collections.abc import Iterator

from exhibit import Table
from model import Analysis, Row, interval, ranking_title, size
from scaling_figures import Series, measures_of


def number(value: float | None, scale: float = 1) -> str:
    if value is None:
        return ""
    scaled = value / scale
    return (
        f"{scaled:.0f}"
        if scaled >= 1000 or (scale == 1 and isinstance(value, int))
        else f"{scaled:.4g}"
    )


def kilobytes(row: Row, key: str) -> str:
    return "unknown" if row["memory_unknown"] else number(row.get(key), 1e3)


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


def notes(entry: Row, of_queues: bool) -> str:
    kind = traits(entry) if of_queues else "" if entry["optimal"] else "may not be shortest"
    index = "without the time to prepare" * ("index_bytes" in entry and not of_queues)
    doubt = "varies too much to tell from the first" * entry["may_be_fastest"]
    return "; ".join(filter(None, [kind, index, doubt]))


def without_empty_columns(table: Table) -> Table:
    kept = [
        column for column in range(len(table.headings)) if any(row[column] for row in table.rows)
    ]
    return Table(
        table.name,
        table.caption,
        [table.headings[column] for column in kept],
        [[row[column] for column in kept] for row in table.rows],
    )


def ranking_table(analysis: Analysis, ranking: Row) -> Table:
    of_queues = ranking["kind"] != "kernels"
    rows = [
        [
            f"{entry['rank']}{' tied' if entry['tied'] else ''}",
            analysis.label(entry["name"]),
            f"{entry['ratio']:.2f}",
            "" if entry["name"] == ranking["baseline"] else interval(entry),
            "" if of_queues else number(entry["time"], 1e6),
            number(entry["ns_per_operation"]) if of_queues else "",
            kilobytes(entry, "queue_peak_bytes" if of_queues else "max_bytes_used"),
            number(worst_pop(analysis, ranking, entry), 1e3),
            notes(entry, of_queues),
        ]
        for entry in ranking["entries"]
    ]
    if ranking["floor_ns_per_operation"] is not None:
        rows.append(
            [
                "",
                "floor",
                "",
                "",
                "",
                number(ranking["floor_ns_per_operation"]),
                "",
                "",
                "the replay loop with no queue",
            ]
        )
    gaps = dict.fromkeys((gap["name"], gap["status"]) for gap in ranking["missing"])
    rows += [
        ["", analysis.label(name), "", "", "", "", "", "", f"not ranked: {status}"]
        for name, status in gaps
    ]
    headings = ["rank", "name", "ratio", "95% interval", "time (ms)", "ns/op", "peak (kB)"]
    headings += ["worst pop (µs)", "notes"]
    return without_empty_columns(Table("ranking", ranking_title(analysis, ranking), headings, rows))


def measures_table(analysis: Analysis, name: str, searches: Series) -> Table:
    rows = [
        [analysis.label(search), *map(number, measures_of(runs), (1, 1, 1e3, 1e3))]
        for search, runs in searches.items()
    ]
    return Table(
        "searches",
        analysis.label(name),
        ["search", "found (%)", "length over shortest", "time per query (µs)", "memory (kB)"],
        rows,
    )


BENCHMARK_COLUMNS = {
    "median (ms)": ("median", 1e6),
    "95% margin (%)": ("margin", 0.01),
    "samples": ("repetitions", 1),
    "graph (kB)": ("graph_bytes", 1e3),
    "state (kB)": ("state_bytes", 1e3),
    "queue (kB)": ("queue_peak_bytes", 1e3),
    "resident (kB)": ("peak_resident_bytes", 1e3),
    "length": ("length", 1),
    "settled": ("settled", 1),
    "pushes": ("pushes", 1),
    "pops": ("pops", 1),
    "stale pops": ("stale_pops", 1),
    "decreases": ("decrease_keys", 1),
    "peak entries": ("queue_peak_items", 1),
}


def benchmark_tables(analysis: Analysis) -> Iterator[Table]:
    rows = [
        [
            analysis.label(row["name"]),
            str(row["machine"] + 1) if len(analysis.runs) > 1 else "",
            *(
                kilobytes(row, key) if key == "queue_peak_bytes" else number(row.get(key), scale)
                for key, scale in BENCHMARK_COLUMNS.values()
            ),
        ]
        for row in analysis.benchmarks
    ]
    if rows:
        headings = ["benchmark", "run", *BENCHMARK_COLUMNS]
        yield without_empty_columns(Table("benchmarks", "Every benchmark", headings, rows))


def not_measured_tables(analysis: Analysis) -> Iterator[Table]:
    rows = [
        [analysis.label(row["name"]), row["status"], row["reason"]] for row in analysis.not_measured
    ]
    if rows:
        yield Table(
            "not-measured", "Benchmarks with no time", ["benchmark", "status", "reason"], rows
        )


def comparison_tables(analysis: Analysis) -> Iterator[Table]:
    if not analysis.comparison:
        return
    rows = [
        [
            analysis.label(row["name"]),
            number(row["old_time"], 1e6),
            number(row["new_time"], 1e6),
            f"{row['ratio']:.2f}",
            interval(row),
            row["verdict"],
            row["memory_verdict"],
            f"more {row['more_of']}" if "more_of" in row else "",
        ]
        for row in analysis.comparison["benchmarks"]
    ]
    rows += [
        [analysis.label(name), "", "", "", "", reason, "", ""]
        for name, reason in analysis.comparison["lost"].items()
    ]
    changes = ", ".join(difference["field"] for difference in analysis.comparison["differences"])
    caption = "Old against new" + (f"; the two runs differ in {changes}" if changes else "")
    headings = ["benchmark", "old (ms)", "new (ms)", "ratio", "95% interval", "time", "memory"]
    table = Table("old-against-new", caption, [*headings, "simulated counts"], rows)
    yield without_empty_columns(table) if rows else table


MACHINE_FIELDS = (
    "date resumed host_name processor num_cpus usable_cpus cores sockets numa_nodes caches pinning "
    "placement memory governor huge_pages load_avg perf_counters compiler flags MALLOC_CONF "
    "mazebench_version command shard warnings"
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
        rows = [
            [field, shown(field, machine[field])]
            for field in MACHINE_FIELDS.split()
            if field in machine
        ]
        which = f" of run {index + 1}" if len(analysis.runs) > 1 else ""
        yield Table("machine", f"The machine and the build{which}", ["field", "value"], rows)
