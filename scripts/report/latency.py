"""Why a queue takes the time that it does: what `run --explain` adds."""

from collections.abc import Iterator
from functools import partial

from exhibit import Chart, Table
from matplotlib.figure import Figure
from model import Analysis, Row, duration, grouped, workload_name
from style import Style, label_log_axis
from tables import number, without_empty_columns

PERCENTILES = {"p50": "median", "p99": "99%", "p999": "99.9%", "max": "worst"}
EVENTS = {
    "instructions": "instructions",
    "cache_misses": "cache misses",
    "branch_misses": "mispredicted",
}


def draw_tails(style: Style, rows: list[Row]) -> Figure:
    figure = style.figure(2.7)
    panels = figure.subplots(1, 2, sharey=True)
    for axes, operation in zip(panels, ("push", "pop"), strict=True):
        for row in rows:
            keys = (f"{operation}_ns_{percentile}" for percentile in PERCENTILES)
            times = [max(1, row[key]) if key in row else float("nan") for key in keys]
            axes.plot(list(PERCENTILES.values()), times, **style.of(row["queue"]))
        axes.set(yscale="log", xlabel=f"one {operation}")
        axes.margins(0.1)
        axes.grid(True)
    label_log_axis(panels[0].yaxis, "time", duration)
    style.legend(figure, panels[1], [row["queue"] for row in rows])
    return figure


def explanation_table(analysis: Analysis, title: str, rows: list[Row]) -> Table:
    columns = {
        **{
            f"{operation} {name} (ns)": f"{operation}_ns_{percentile}"
            for operation in ("push", "pop")
            for percentile, name in PERCENTILES.items()
        },
        **{name: f"{event}_per_operation" for event, name in EVENTS.items()},
    }
    cells = [
        [
            analysis.label(row["queue"]),
            *(
                f"{row[key]:.{1 if 'instructions' in key else 3}f}"
                if isinstance(row.get(key), float)
                else number(row.get(key))
                for key in columns.values()
            ),
            row.get("counted_by", ""),
        ]
        for row in rows
    ]
    caption = f"{title}. Counts are for one operation, with the replay loop's own"
    return without_empty_columns(Table("why", caption, ["queue", *columns, "counted by"], cells))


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
