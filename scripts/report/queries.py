"""What an index costs, and what it saves in each query."""

from collections.abc import Iterator
from functools import partial

from columns import numbers, sizes, texts, times
from exhibit import Chart, Table
from matplotlib.figure import Figure
from model import Analysis, Row, grouped, maze_name, search_name
from style import Style, label_log_axis
from words import duration, size


def query_time(row: Row) -> float:
    return float(row["median"] / row["queries"])


def draw_trade_offs(style: Style, rows: list[Row]) -> Figure:
    is_narrow = style.width < 5
    figure = style.figure(4.4 if is_narrow else 2.7)
    by_time, by_memory = figure.subplots(*((2, 1) if is_narrow else (1, 2)), sharey=True)
    for row in rows:
        look = style.of(search_name(row))
        by_memory.plot(row["max_bytes_used"], query_time(row), linestyle="none", **look)
        if "prepare_time" in row:
            by_time.plot(row["prepare_time"], query_time(row), linestyle="none", **look)
        elif "index_bytes" not in row:
            by_time.axhline(query_time(row), linestyle="--", color=look["color"])
    for axes, title, show in (
        (by_time, "time to prepare", duration),
        (by_memory, "memory, with the graph", size),
    ):
        axes.set(xscale="log", yscale="log")
        axes.margins(0.15, 0.1)
        axes.grid(True)
        label_log_axis(axes.xaxis, title, show, 4)
        label_log_axis(axes.yaxis, "time per query" * (is_narrow or axes is by_time), duration)
    style.legend(figure, [search_name(row) for row in rows])
    return figure


def trade_off_table(analysis: Analysis, title: str, rows: list[Row]) -> Table:
    means = list(map(query_time, rows))
    columns = [
        texts("search", (analysis.label(search_name(row)) for row in rows)),
        times("prepare", (row.get("prepare_time") for row in rows)),
        sizes("index", (row.get("index_bytes") for row in rows)),
        times("mean", means),
        times("median", (row.get("query_ns_p50") for row in rows), means),
        times("99th percentile", (row.get("query_ns_p99") for row in rows), means),
        numbers(
            "pays after (queries)",
            (
                "never" if row.get("pays_after", 0) is None else row.get("pays_after")
                for row in rows
            ),
            0,
        ),
        texts("against", (analysis.label(row.get("pays_against", "")) for row in rows)),
    ]
    return Table("queries", title, columns)


def trade_offs(style: Style) -> Iterator[Chart | Table]:
    searches = style.analysis.examples("search")
    for name, rows in grouped(
        searches, lambda row: f"{maze_name(row)}, {row['graph']} graph"
    ).items():
        if not any("prepare_time" in row for row in rows):
            continue
        title, rows = style.analysis.label(name), sorted(rows, key=query_time)
        has_plain = any("index_bytes" not in row for row in rows)
        note = " A dashed line is a search that prepares nothing." * has_plain
        yield Chart("queries", f"{title}.{note}", partial(draw_trade_offs, style, rows))
        yield trade_off_table(style.analysis, title, rows)
