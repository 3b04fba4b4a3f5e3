"""Why a queue takes the time that it does: what `run --explain` adds."""

from collections.abc import Iterator
from functools import partial

from columns import numbers, texts, times
from exhibit import Chart, Table
from labels import label_lines
from matplotlib.figure import Figure
from model import Analysis, Row, grouped, workload_name
from style import Style, label_log_axis
from words import duration

PERCENTILES = {"p50": "median", "p99": "99%", "p999": "99.9%", "max": "worst"}
EVENTS = {
    "instructions": ("instructions", 1),
    "cache_misses": ("cache misses", 3),
    "branch_misses": ("mispredicted", 3),
}


def draw_tails(style: Style, rows: list[Row]) -> Figure:
    figure = style.figure(2.7)
    panels = figure.subplots(1, 2, sharey=True)
    for axes, operation in zip(panels, ("push", "pop"), strict=True):
        for row in rows:
            keys = (f"{operation}_ns_{percentile}" for percentile in PERCENTILES)
            tail = [max(1, row[key]) if key in row else float("nan") for key in keys]
            axes.plot(list(PERCENTILES.values()), tail, **style.of(row["queue"]))
        axes.set(yscale="log", xlabel=f"one {operation}")
        axes.margins(0.1)
        axes.grid(True)
    label_log_axis(panels[0].yaxis, "time", duration)
    ends = {row["queue"]: (len(PERCENTILES) - 1, max(1, row.get("pop_ns_max", 1))) for row in rows}
    label_lines(style, figure, panels[1], ends)
    return figure


def explanation_table(analysis: Analysis, title: str, rows: list[Row]) -> Table:
    columns = [
        texts("queue", (analysis.label(row["queue"]) for row in rows)),
        *(
            times(f"{operation} {name}", [row.get(f"{operation}_ns_{percentile}") for row in rows])
            for operation in ("push", "pop")
            for percentile, name in PERCENTILES.items()
        ),
        *(
            numbers(name, [row.get(f"{event}_per_operation") for row in rows], decimals)
            for event, (name, decimals) in EVENTS.items()
        ),
        texts("counted by", (row.get("counted_by", "") for row in rows)),
    ]
    return Table("why", f"{title}. Counts are for one operation, with the replay loop's", columns)


def explanations(style: Style) -> Iterator[Chart | Table]:
    explained = [
        row for row in style.analysis.benchmarks if "push_ns_max" in row or "counted_by" in row
    ]
    for name, rows in grouped(explained, workload_name).items():
        title, rows = style.analysis.label(name), sorted(rows, key=lambda row: row["median"])
        if timed := [row for row in rows if "push_ns_max" in row]:
            caption = f"{title}: the time of single operations. Any under 1 ns are drawn at 1 ns."
            yield Chart("tails", caption, partial(draw_tails, style, timed))
        yield explanation_table(style.analysis, title, rows)
