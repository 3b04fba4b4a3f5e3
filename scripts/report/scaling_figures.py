"""Figures of how time changes with size, with threads, and from stage to stage."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from exhibit import Chart
from labels import label_lines
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from model import Row, Series, first_seeds, grouped, maze_name, search_name, stage_name
from style import COLOURS, Style, label_log_axis
from words import TIME_UNITS, amount, duration, in_own_unit, size


def mark(axes: Axes, x: float, text: str) -> None:
    low, high = axes.get_xlim()
    if low <= x <= high:
        axes.axvline(x, color="#999", linestyle=":", zorder=1)
        axes.annotate(
            text,
            (x, 1),
            (0, 2),
            xycoords=("data", "axes fraction"),
            textcoords="offset points",
            ha="center",
            color="#555",
        )


def draw_lines(
    style: Style, series: Series, x: Callable[[Row], float], y: Callable[[Row], float]
) -> tuple[Figure, Axes]:
    figure = style.figure(2.8)
    axes = figure.subplots()
    for name, rows in series.items():
        rows.sort(key=x)
        axes.plot(list(map(x, rows)), list(map(y, rows)), **style.of(name))
    axes.grid(True, axis="y")
    return figure, axes


def draw_sizes(style: Style, series: Series, is_search: bool) -> Figure:
    def extent(row: Row) -> float:
        return float(row["graph_bytes" if is_search else "items"])

    def cost(row: Row) -> float:
        return float(row["median"] / row["settled" if is_search else "operations"])

    figure, axes = draw_lines(style, series, extent, cost)
    axes.set(xscale="log", yscale="log")
    if is_search:
        label_log_axis(axes.xaxis, "size of the graph", size, 5)
    else:
        label_log_axis(axes.xaxis, "entries queued", amount, 5)
    label_log_axis(
        axes.yaxis, "time per settled node" if is_search else "time per operation", duration
    )
    for cache in style.analysis.context.get("caches", []):
        mark(axes, cache["size"] / (1 if is_search else 16), f"L{cache['level']}")
    ends = {name: (extent(rows[-1]), cost(rows[-1])) for name, rows in series.items()}
    label_lines(style, figure, axes, ends)
    return figure


def size_charts(style: Style) -> Iterator[Chart]:
    def kind(row: Row) -> str:
        name = (
            row["instance_of"]
            if row["stage"] == "queue"
            else f"{maze_name(row, False)}, {row['graph']} graph"
        )
        return re.sub(r":size=[0-9x]+(,(?! ))?", lambda found: ":" * bool(found[1]), name)

    rows = [
        row
        for row in first_seeds(style.analysis.stage("search", "queue"))
        if row.get("items") or (row.get("settled") and row.get("graph_bytes"))
    ]
    for name, family in grouped(rows, kind).items():
        is_search = family[0]["stage"] == "search"
        series = grouped(
            family, lambda row: search_name(row) if "kernel" in row else str(row["queue"])
        )
        series = {label: points for label, points in series.items() if len(points) > 1}
        marks = "each cache's size" if is_search else "how many 16-byte entries fill each cache"
        if series:
            yield Chart(
                "size",
                f"{style.analysis.label(name)}. Dotted lines mark {marks}.",
                partial(draw_sizes, style, series, is_search),
            )


def draw_threads(style: Style, series: Series) -> Figure:
    figure, axes = draw_lines(
        style, series, lambda row: row["threads"], lambda row: row["serial"] / row["median"]
    )
    counts = sorted({row["threads"] for rows in series.values() for row in rows})
    axes.set_xscale("log", base=2)
    axes.set_xticks(counts, [str(count) for count in counts])
    axes.minorticks_off()
    axes.axhline(1, color="#777", linewidth=0.8, zorder=1)
    axes.set(xlabel="threads", ylabel="speed-up over the best serial (×)", ylim=(0, None))
    context = style.analysis.context
    if context.get("sockets", 1) > 1:
        mark(
            axes,
            1.5 if context["placement"] == "spread" else context["cores_in_first_socket"] + 0.5,
            "second socket",
        )
    if context.get("num_cpus", 0) > context.get("cores", 0):
        mark(axes, context["cores"] + 0.5, "SMT")
    style.legend(figure, list(series))
    return figure


def name_on_any_threads(row: Row) -> str:
    return (search_name if row["stage"] == "search" else stage_name)(row | {"threads": 1})


def thread_charts(style: Style) -> Iterator[Chart]:
    for (maze, graph), rows in grouped(
        style.analysis.examples("build", "search"), lambda row: (maze_name(row), row["graph"])
    ).items():
        series: Series = {}
        for rivals in grouped(rows, lambda row: str(row["stage"])).values():
            serial = [
                row["median"] for row in rivals if row["threads"] == 1 and row.get("optimal", True)
            ]
            for name, points in grouped(rivals, name_on_any_threads).items():
                if len(points) > 1 and serial:
                    series[name] = [point | {"serial": min(serial)} for point in points]
        if series:
            caption = (
                f"{style.analysis.label(maze)}, {graph} graph. "
                "A search is measured against the fastest search on one thread."
            )
            yield Chart("threads", caption, partial(draw_threads, style, series))


def draw_stages(style: Style, pipelines: dict[str, dict[str, float]]) -> Figure:
    figure, (axes,) = style.rows(list(pipelines))
    ends = [0.0] * len(pipelines)
    looks = {
        "gen": ("generate", COLOURS[4], ""),
        "build": ("build", COLOURS[5], "////"),
        "prepare": ("prepare", COLOURS[3], "xxxx"),
        "search": ("search", COLOURS[2], "...."),
    }
    stages = [stage for stage in looks if any(stage in times for times in pipelines.values())]
    longest = max(sum(times.values()) for times in pipelines.values())
    in_unit, unit = in_own_unit(longest, TIME_UNITS)
    for stage in stages:
        _, colour, hatch = looks[stage]
        times = [pipeline.get(stage, 0) * in_unit / longest for pipeline in pipelines.values()]
        axes.barh(
            range(len(times)),
            times,
            left=ends,
            color=colour,
            hatch=hatch,
            edgecolor="white",
            linewidth=0,
        )
        ends = [end + time for end, time in zip(ends, times, strict=True)]
    axes.set_xlabel(f"time ({unit})")
    style.legend(figure, [looks[stage][0] for stage in stages], axes.containers)
    return figure


def stage_charts(style: Style) -> Iterator[Chart]:
    for maze, rows in grouped(
        style.analysis.examples("gen", "build", "prepare", "search"), lambda row: str(row["maze"])
    ).items():
        pipelines = {}
        for search in (row for row in rows if row["stage"] == "search" and "peer_of" not in row):
            before = [
                row
                for row in rows
                if row["stage"] != "search"
                and all(row.get(key, search[key]) == search[key] for key in ("graph", "kernel"))
            ]
            times = {
                row["stage"]: row["median"]
                for row in sorted(before, key=lambda row: -row["median"])
            }
            if times:
                pipelines[
                    f"{search['graph']}/{search_name(search)}{search.get('maze_options', '')}"
                ] = times | {"search": search["median"]}
        if pipelines:
            yield Chart(
                "stages",
                f"{style.analysis.label(maze)}, generated and built on the best thread count.",
                partial(draw_stages, style, pipelines),
            )


def measures_of(rows: list[Row]) -> list[float | None]:
    """Per cent found, length over the shortest, nanoseconds and bytes, over all instances."""
    found = [row for row in rows if row["found"]]
    memory = max(row.get("state_bytes", 0) + row.get("queue_peak_bytes", 0) for row in rows)
    return [
        100 * sum(row["found"] for row in rows) / max(1, sum(row["solvable"] for row in rows)),
        sum(row["length_over_shortest"] for row in found) / len(found) if found else None,
        sum(row["median"] / row["queries"] for row in rows) / len(rows),
        None if any(row["memory_unknown"] for row in rows) else memory or None,
    ]


def draw_measures(style: Style, searches: Series) -> Figure:
    figure, panels = style.rows(list(searches), 4, extra=0.3)
    for y, (name, rows) in enumerate(searches.items()):
        for axes, value in zip(panels, measures_of(rows), strict=True):
            if value is not None:
                axes.plot(value, y, **style.of(name))
    panels[0].set(xlabel="found\n(%)", xlim=(-8, 108))
    panels[1].set_xlabel("length over\nshortest (×)")
    for axes, title, show in (
        (panels[2], "time per\nquery", duration),
        (panels[3], "search\nmemory", size),
    ):
        axes.set_xscale("log")
        label_log_axis(axes.xaxis, title, show, 3)
    for axes in panels:
        axes.tick_params(axis="x", rotation=90)
    figure.align_xlabels()
    return figure


def compared_searches(style: Style) -> Iterator[tuple[str, Series]]:
    """The mazes on which searches that promise different things were run."""
    shown = {row["instance_of"] for row in style.analysis.examples("search")}
    searches = (row for row in style.analysis.stage("search") if row["instance_of"] in shown)
    for name, rows in grouped(
        searches, lambda row: f"{maze_name(row, False)}, {row['graph']} graph"
    ).items():
        if len({row["kernel"] for row in rows}) > 1 and not all(row["optimal"] for row in rows):
            yield name, grouped(rows, search_name)
