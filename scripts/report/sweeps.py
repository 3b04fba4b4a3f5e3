"""A sweep's section: time against each key that varies, and who wins where."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from columns import numbers, texts, times
from exhibit import Chart, Table
from labels import Places, label_lines
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from model import Analysis, Row, Series, grouped, pooled_time, rivalries
from style import Style, label_log_axis, times_as_much
from words import amount, duration, listed

Setting = dict[str, float]  # a value for some of the keys


@dataclass
class Sweep:
    """Some rivals over the points of a sweep."""

    title: str
    series: Series
    axes: dict[str, list[float]]  # the keys that vary, from the one with the most values

    def rows(self, rival: str, setting: Setting) -> list[Row]:
        return [
            row
            for row in self.series[rival]
            if all(value_of(row, key) == value for key, value in setting.items())
        ]

    def settings(self, keys: list[str]) -> list[Setting]:
        settings: list[Setting] = [{}]
        for key in keys:
            settings = [setting | {key: value} for setting in settings for value in self.axes[key]]
        return settings


def value_of(row: Row, key: str) -> float:
    return float(row["size"] * row["height"] if key == "pixels" else row.get(key, 0))


def axes_of(rows: list[Row]) -> dict[str, list[float]]:
    is_square = all(row.get("height", row["size"]) == row["size"] for row in rows)
    keys = ("size" if is_square else "pixels", "braid", "weights")
    values = {key: sorted({value_of(row, key) for row in rows}) for key in keys}
    varying = (key for key in keys if len(values[key]) > 1)
    return {key: values[key] for key in sorted(varying, key=lambda key: -len(values[key]))}


def sweeps_of(analysis: Analysis) -> dict[str, list[Sweep]]:
    swept = (row for row in analysis.benchmarks if "sweep" in row and "size" in row)
    return {
        name: [
            Sweep(analysis.label(name) + analysis.label(which), series, axes)
            for which, series in rivalries(rows).items()
            if (axes := axes_of([row for same in series.values() for row in same]))
        ]
        for name, rows in grouped(swept, lambda row: str(row["sweep"])).items()
    }


def described(setting: Setting) -> str:
    return ", ".join(f"{key} {amount(value)}" for key, value in setting.items())


def winners_of(analysis: Analysis, sweep: Sweep) -> list[tuple[Setting, list[str], float]]:
    """At each point, the rivals of the first rank, and the runner-up's time over the first's."""
    rivals = {row["name"]: (rival, row) for rival, rows in sweep.series.items() for row in rows}
    found: dict[str, tuple[Setting, list[str], float]] = {}
    for ranking in sorted(analysis.points, key=lambda ranking: len(ranking["entries"])):
        entries = ranking["entries"]
        if all(entry["first_benchmark"] in rivals for entry in entries):
            row = rivals[entries[0]["first_benchmark"]][1]
            setting = {key: value_of(row, key) for key in sweep.axes}
            first = [rivals[entry["first_benchmark"]][0] for entry in entries if entry["rank"] == 1]
            lead = ranking["lead"]["ratio"] if ranking["lead"] else math.nan
            found[described(setting)] = setting, first, lead
    return list(found.values())


def set_key_axis(axes: Axes, key: str, values: list[float], inches: float) -> None:
    least = values[values[0] == 0]
    if values[-1] >= 20 * least and values[0] == 0:
        axes.set_xscale("symlog", linthresh=least, linscale=0.5)
    elif key != "braid" or values[-1] >= 20 * least:
        axes.set_xscale("log")
    shown = values[:: math.ceil(len(values) / 8)]
    labels = list(map(amount, shown))
    is_crowded = len(labels) * max(map(len, labels)) > 8 * inches
    axes.set_xticks(shown, labels, rotation=90 * is_crowded)
    axes.minorticks_off()
    axes.set(xlabel=key, yscale="log")
    axes.grid(True)


def plot_rivals(
    style: Style, axes: Axes, sweep: Sweep, key: str, setting: Setting, is_relative: bool = False
) -> Places:
    """Returns where each line ends."""
    cells = {
        rival: {x: rows for x in sweep.axes[key] if (rows := sweep.rows(rival, setting | {key: x}))}
        for rival in sweep.series
    }
    units = {
        x: min(pooled_time(line[x]) for line in cells.values() if x in line) if is_relative else 1
        for line in cells.values()
        for x in line
    }
    ends = {}
    for rival, line in cells.items():
        if not line:
            continue
        look, ys = style.of(rival), [pooled_time(rows) / units[x] for x, rows in line.items()]
        axes.plot(list(line), ys, **look)
        low, high = (
            [pick(row["median"] for row in rows) / units[x] for x, rows in line.items()]
            for pick in (min, max)
        )
        axes.fill_between(list(line), low, high, color=look["color"], alpha=0.15, linewidth=0)
        ends[rival] = list(line)[-1], ys[-1]
    return ends


def draw_one_key(style: Style, sweep: Sweep, key: str) -> Figure:
    count = min(2, len(sweep.series))
    is_stacked = style.width < 5
    figure = style.figure(2.2 * count if is_stacked else 2.8)
    panels = figure.subplots(*((count, 1) if is_stacked else (1, count)), squeeze=False).flat
    for index, axes in enumerate(panels):
        ends = plot_rivals(style, axes, sweep, key, {}, is_relative=index > 0)
        set_key_axis(axes, key, sweep.axes[key], style.width / (1 if is_stacked else count))
        if index == 0:
            label_log_axis(axes.yaxis, "total time", duration)
        else:
            label_log_axis(axes.yaxis, "time over the fastest", times_as_much)
    label_lines(style, figure, axes, ends)
    return figure


def draw_panels(style: Style, sweep: Sweep, key: str, other: str, setting: Setting) -> Figure:
    values = sweep.axes[other]
    rows = math.ceil(len(values) / max(1, int(style.width / 1.6)))
    columns = math.ceil(len(values) / rows)
    figure = style.figure(0.4 + 1.9 * rows)
    # Times at different sizes are far apart, and one scale for all would hide the rivals' gaps.
    shares_scale = other not in ("size", "pixels")
    panels = list(figure.subplots(rows, columns, sharey=shares_scale, squeeze=False).flat)
    for axes, value in zip(panels, values, strict=False):
        plot_rivals(style, axes, sweep, key, setting | {other: value})
        set_key_axis(axes, key, sweep.axes[key], style.width / columns)
        axes.set_title(described({other: value}), fontsize=8)
    for index, axes in enumerate(panels[: len(values)]):
        label_log_axis(axes.yaxis, "total time" * (index % columns == 0), duration)
    for axes in panels[len(values) :]:
        axes.remove()
    style.legend(figure, list(sweep.series))
    return figure


def draw_map(style: Style, sweep: Sweep, setting: Setting) -> Figure:
    across, up = list(sweep.axes)[:2]
    xs, ys = sweep.axes[across], sweep.axes[up]
    figure = style.figure(0.6 + 0.55 * len(ys))
    axes = figure.subplots()
    named: dict[str, None] = {}
    for point, first, lead in winners_of(style.analysis, sweep):
        if not setting.items() <= point.items():
            continue
        x, y = xs.index(point[across]), ys.index(point[up])
        colour = style.of(first[0])["color"] if len(first) == 1 else "#bbbbbb"
        axes.bar(x, 0.96, 0.98, y - 0.48, color=colour, alpha=0.22)
        for place, rival in enumerate(first):
            offset = (place - (len(first) - 1) / 2) * min(0.16, 0.8 / len(first))
            axes.plot(x + offset, y + 0.16, **style.of(rival) | {"markersize": 7})
        text = "tied" if len(first) > 1 else "alone" if math.isnan(lead) else f"{lead:.2f}×"
        axes.text(x, y - 0.24, text, ha="center", va="center", fontsize=7)
        named |= dict.fromkeys(first)
    axes.set_xticks(
        range(len(xs)), list(map(amount, xs)), rotation=45 * (len(xs) > 2 * style.width)
    )
    axes.set_yticks(range(len(ys)), list(map(amount, ys)))
    axes.set(xlabel=across, ylabel=up, xlim=(-0.5, len(xs) - 0.5), ylim=(-0.5, len(ys) - 0.5))
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    if named:
        style.legend(figure, list(named))
    return figure


def sweep_table(analysis: Analysis, sweep: Sweep) -> Table:
    points = sweep.settings(list(sweep.axes))
    winners = {described(point): first for point, first, _ in winners_of(analysis, sweep)}
    spent = {
        rival: [pooled_time(rows) if (rows := sweep.rows(rival, at)) else None for at in points]
        for rival in sweep.series
    }
    every = [time for line in spent.values() for time in line]

    def decimals(key: str) -> int:
        return max(len(f"{value:.9f}".rstrip("0").split(".")[1]) for value in sweep.axes[key])

    fastest = (winners.get(described(point), []) for point in points)
    columns = [
        *(numbers(key, [point[key] for point in points], decimals(key)) for key in sweep.axes),
        texts("fastest", (listed(list(map(analysis.label, first))) for first in fastest)),
        *(times(analysis.label(rival), line, every) for rival, line in spent.items()),
    ]
    return Table("sweep", f"{sweep.title}: median times", columns, len(sweep.axes))


def sweep_exhibits(style: Style, sweep: Sweep) -> Iterator[Chart | Table]:
    def caption(setting: Setting, text: str) -> str:
        return f"{sweep.title}{f', at {described(setting)}' * bool(setting)}: {text}"

    keys, rows = list(sweep.axes), [row for same in sweep.series.values() for row in same]
    has_seeds = len({row["seed"] for row in rows}) > 1
    is_repeated = any("generator" not in row and row["size"] < 100_000 for row in rows)
    notes = " A line is the geometric mean over the seeds, and its band is their range." * has_seeds
    notes += " A short workload is repeated up to 100,000 inserts." * is_repeated
    if len(keys) > 1 and winners_of(style.analysis, sweep):
        for setting in sweep.settings(keys[2:]):
            text = "who wins where. A figure is the winner's lead over the next."
            yield Chart("winners", caption(setting, text), partial(draw_map, style, sweep, setting))
    for key in keys:
        others = [other for other in keys if other != key]
        for setting in sweep.settings(others[1:]):
            draw = (
                partial(draw_panels, style, sweep, key, others[0], setting)
                if others
                else partial(draw_one_key, style, sweep, key)
            )
            yield Chart("sweep", caption(setting, f"time against {key}.{notes}"), draw)
    yield sweep_table(style.analysis, sweep)


def sweep_sections(style: Style) -> dict[str, Iterator[Chart | Table]]:
    return {
        f"Sweep of {style.analysis.label(name)}": (
            exhibit for sweep in sweeps for exhibit in sweep_exhibits(style, sweep)
        )
        for name, sweeps in sweeps_of(style.analysis).items()
    }


def sweep_findings(analysis: Analysis) -> list[str]:
    sentences = []
    for sweep in (sweep for sweeps in sweeps_of(analysis).values() for sweep in sweeps):
        if winners := winners_of(analysis, sweep):
            wins = Counter(rival for _, first, _ in winners for rival in first)
            counts = [f"{analysis.label(rival)} at {count}" for rival, count in wins.most_common()]
            sentences.append(
                f"Of the {len(winners)} points of {sweep.title}, the fastest, alone or tied, is "
                f"{listed(counts, 5)}."
            )
    return sentences
