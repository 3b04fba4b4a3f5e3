"""Figures that set rivals side by side."""

import math
from collections.abc import Iterator
from functools import partial

from exhibit import Chart
from labels import is_crowded, label_points
from matplotlib.axes import Axes
from matplotlib.colors import LogNorm
from matplotlib.figure import Figure
from model import Row, grouped, ranking_title, workload_name
from style import Look, Style, label_log_axis, times_as_much
from words import duration, listed, size


def draw_interval(axes: Axes, row: Row, y: int, look: Look) -> None:
    if row["high"] is not None:
        axes.plot([row["low"], row["high"]], [y, y], color=look["color"], marker="|")
    axes.plot(row["ratio"], y, **look)


def finish_ratio_axis(style: Style, axes: Axes, rows: list[Row], title: str) -> None:
    axes.set_xscale("log")
    ratios = [1, *(row[key] for row in rows for key in ("ratio", "low", "high") if row[key])]
    room = (max(ratios) / min(ratios)) ** 0.04 * 1.03
    axes.set_xlim(min(ratios) / room, max(ratios) * room)
    axes.axvline(1, color="#777", linewidth=0.8, zorder=1)
    label_log_axis(axes.xaxis, title, times_as_much, 6 if style.width > 5 else 4)


def write_beside(axes: Axes, text: str, y: float, gap: float, **options: object) -> None:
    axes.annotate(
        text,
        (1, y),
        (gap, 0),
        xycoords=("axes fraction", "data"),
        textcoords="offset points",
        va="center",
        **options,
    )


def draw_ranking(style: Style, ranking: Row) -> Figure:
    entries = ranking["entries"]
    figure, (axes,) = style.rows([entry["name"] for entry in entries], extra=0.1)
    for y, entry in enumerate(entries):
        draw_interval(axes, entry, y, style.of(entry["name"]))
        write_beside(axes, f"{entry['ratio']:.2f}", y, 7, fontweight=style.weight(entry["name"]))
    for rank, tied in grouped(entries, lambda entry: int(entry["rank"])).items():
        if len(tied) > 1:
            ends = rank - 1.3, rank + len(tied) - 1.7
            edge = axes.get_yaxis_transform()
            axes.plot([1, 1], ends, transform=edge, clip_on=False, color="#444", marker=1)
            write_beside(axes, "tied", sum(ends) / 2, 32, color="#444")
    baseline = style.wrapped(ranking["baseline"])
    finish_ratio_axis(style, axes, entries, f"time relative to\n{baseline}")
    return figure


def draw_pareto(style: Style, entries: list[Row], memory: str) -> Figure:
    has_labels = is_crowded(style, len(entries))
    figure = style.figure(2.7 + 0.07 * len(entries) * has_labels)
    axes = figure.subplots()
    front: list[Row] = []
    for entry in sorted(entries, key=lambda entry: (entry[memory], entry["time"])):
        axes.plot(entry[memory], entry["time"], **style.of(entry["name"]))
        if not front or entry["time"] < front[-1]["time"]:
            front.append(entry)
    axes.step(
        [entry[memory] for entry in front],
        [entry["time"] for entry in front],
        "--",
        where="post",
        color="#777",
        zorder=1,
    )
    axes.set(xscale="log", yscale="log")
    axes.margins(0.12, 0.08)
    axes.grid(True)
    title = "peak memory" + " of the queue" * (memory == "queue_peak_bytes")
    label_log_axis(axes.xaxis, title, size, 5 if style.width > 5 else 4)
    label_log_axis(axes.yaxis, "time", duration)
    if has_labels:
        places = {entry["name"]: (entry[memory], entry["time"]) for entry in entries}
        label_points(style, figure, axes, places)
    else:
        style.legend(figure, [entry["name"] for entry in entries])
    return figure


def ranking_charts(style: Style, ranking: Row) -> Iterator[Chart]:
    title = ranking_title(style.analysis, ranking)
    pooled = list(map(style.analysis.label, ranking["pooled"]))
    pools = f" It is the geometric mean over {listed(pooled, 12)}." * (len(pooled) > 1)
    ties = " A bracket joins rivals that are tied." * any(
        entry["rank"] <= place for place, entry in enumerate(ranking["entries"])
    )
    caption = f"{title}. Bars are 95% intervals.{ties}{pools}"
    yield Chart("ranking", caption, partial(draw_ranking, style, ranking))


def pareto_charts(style: Style) -> Iterator[Chart]:
    has_overall = any(ranking["kind"] == "overall" for ranking in style.analysis.rankings)
    for ranking in style.analysis.rankings:
        memory = "max_bytes_used" if ranking["kind"] == "kernels" else "queue_peak_bytes"
        entries = [entry for entry in ranking["entries"] if entry[memory]]
        unknown = [entry["name"] for entry in ranking["entries"] if entry["memory_unknown"]]
        note = f" The memory of {', '.join(map(style.analysis.label, unknown))} is unknown."
        if len(entries) > 1 and not (has_overall and ranking["kind"] == "queues"):
            yield Chart(
                "pareto",
                f"{ranking_title(style.analysis, ranking)}: the typical time against the largest "
                f"peak. Nothing beats those on the dashed line in both.{note if unknown else ''}",
                partial(draw_pareto, style, entries, memory),
            )


def draw_heat_map(style: Style, workloads: dict[str, list[Row]]) -> Figure:
    cells = []
    queues = list(dict.fromkeys(row["queue"] for rows in workloads.values() for row in rows))
    for rows in workloads.values():
        times = {row["queue"]: row["median"] for row in rows}
        cells.append([times.get(queue, math.nan) / min(times.values()) for queue in queues])
    figure, (axes,) = style.rows(list(workloads), extra=1.2)
    axes.grid(False)
    worst = max(2, *(cell for row in cells for cell in row if not math.isnan(cell)))
    mesh = axes.pcolormesh(
        range(len(queues)),
        range(len(cells)),
        cells,
        norm=LogNorm(1, worst),
        cmap="cividis_r",
        edgecolors="white",
        linewidth=0.4,
    )
    cell_width = style.width * 0.5 / len(queues)
    axes.set_xticks(
        range(len(queues)),
        [style.analysis.label(queue)[:24] for queue in queues],
        rotation=90,
        fontsize=min(8, 70 * cell_width),
    )
    for tick, queue in zip(axes.get_xticklabels(), queues, strict=True):
        tick.set_fontweight(style.weight(queue))
    for y, row in enumerate(cells if cell_width > 0.17 and len(cells) <= 60 else []):
        for x, cell in enumerate(row):
            text = "–" if math.isnan(cell) else f"{cell:.1f}" if cell < 9.95 else f"{cell:.0f}"
            axes.text(
                x,
                y,
                text,
                ha="center",
                va="center",
                fontsize=6,
                color="white" if cell > worst**0.45 else "black",
            )
    bar = figure.colorbar(mesh, fraction=0.03, pad=0.02)
    label_log_axis(bar.ax.yaxis, "time relative to the best", times_as_much)
    return figure


def heat_map_charts(style: Style) -> Iterator[Chart]:
    rows = [
        row
        for row in style.analysis.stage("search", "queue")
        if row["queue"] not in ("none", "floor")
    ]
    workloads = [
        (name, rivals) for name, rivals in grouped(rows, workload_name).items() if len(rivals) > 1
    ]
    for first in range(0, len(workloads) if len(workloads) > 1 else 0, 100):
        yield Chart(
            "heat-map",
            "Each queue on each workload. An empty cell was not measured.",
            partial(draw_heat_map, style, dict(workloads[first : first + 100])),
        )


def draw_comparison(style: Style, rows: list[Row]) -> Figure:
    looks = {
        "slower": {"color": "#D55E00", "marker": ">"},
        "faster": {"color": "#009E73", "marker": "<"},
        "unchanged": {"color": "#000000", "marker": "o"},
    }
    figure, (axes,) = style.rows([row["name"] for row in rows])
    for y, row in enumerate(rows):
        draw_interval(axes, row, y, looks.get(row["verdict"], {"color": "#888888", "marker": "x"}))
    finish_ratio_axis(style, axes, rows, "new time over old")
    return figure


def comparison_charts(style: Style) -> Iterator[Chart]:
    rows = style.analysis.comparison["benchmarks"] if style.analysis.comparison else []
    moved = sorted(rows, key=lambda row: -abs(math.log(row["ratio"])))[:100]
    if rows:
        caption = "Arrows are slower or faster, dots unchanged and crosses inconclusive." + (
            " The 100 largest changes." if len(rows) > 100 else ""
        )
        yield Chart(
            "old-against-new",
            caption,
            partial(draw_comparison, style, sorted(moved, key=lambda row: -row["ratio"])),
        )
