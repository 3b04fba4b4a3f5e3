"""How every figure looks. A name keeps one colour and one marker throughout a report."""

import math
import re
from collections.abc import Callable, Sequence
from typing import Any

import matplotlib as mpl
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullFormatter
from model import Analysis, Row, is_entry_of, search_name, stage_name

# Okabe and Ito's palette, then Tol's. Thirteen and eight share no factor, so 104 pairs differ.
COLOURS = (
    *("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#882255"),
    *("#999933", "#332288", "#44AA99", "#8C564B", "#AA4499", "#777777"),
)
MARKERS = "osD^PXvp"
# Fixed places for our own queues, so that they look the same from one report to the next.
QUEUES = (
    "bucket radix binary 4-ary 8-ary multilevel quickheap sequence "
    "binary-decrease 4-ary-decrease pairing fibonacci ladder"
)
Look = dict[str, Any]

mpl.rcParams.update(
    {
        "font.size": 8,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.axisbelow": True,
        "grid.color": "#e4e4e4",
        "legend.frameon": False,
        "lines.markersize": 4.5,
        "lines.linewidth": 1.1,
        "text.parse_math": False,
        "pdf.fonttype": 42,
        "svg.hashsalt": "mazebench",
    }
)


def rival_names(row: Row) -> list[str]:
    """Each name under which a benchmark may be drawn."""
    name = search_name if row["stage"] == "search" else stage_name
    return [] if row["stage"] == "queue" else [name(row), name(row | {"threads": 1})]


class Style:
    """Every look is settled here, since figures are drawn by several processes."""

    def __init__(self, analysis: Analysis) -> None:
        self.analysis = analysis
        self.width = analysis.width or 7
        rows = [*analysis.stage("search"), *analysis.benchmarks]
        names = [
            *QUEUES.split(),
            *(name for row in rows for name in rival_names(row)),
            *(row["queue"] for row in rows if "queue" in row),
        ]
        self.looks: dict[str, Look] = {
            name: {"color": COLOURS[place % len(COLOURS)], "marker": MARKERS[place % len(MARKERS)]}
            for place, name in enumerate(dict.fromkeys(names))
        }
        stressed = [name for name in self.looks if self.is_stressed(name)]
        for name in stressed:
            self.looks[name] |= {"markersize": 7, "linewidth": 2, "zorder": 3}
        if first := next((n for n in stressed if is_entry_of(n, analysis.own[0])), None):
            self.looks[first] |= {"color": "#000000", "marker": "*", "markersize": 10}

    def is_stressed(self, name: str) -> bool:
        return any(is_entry_of(name, own) or own in name.split("/") for own in self.analysis.own)

    def weight(self, name: str) -> str:
        return "bold" if self.is_stressed(name) else "normal"

    def of(self, name: str) -> Look:
        return self.looks[name]

    def wrapped(self, name: str, share: float = 0.45) -> str:
        """A label that takes at most that share of a figure's width."""
        width, lines = int(share * self.width * 16), [""]
        for piece in re.findall(rf"[^/,]{{0,{width - 1}}}.", self.analysis.label(name)):
            if len(lines[-1] + piece) > width:
                lines.append("")
            lines[-1] += piece
        return "\n".join(lines if len(lines) <= 4 else [lines[0] + "…", *lines[-3:]])

    def figure(self, height: float) -> Figure:
        return Figure(figsize=(self.width, height), layout="constrained")

    def rows(
        self, names: list[str], panels: int = 1, extra: float = 0
    ) -> tuple[Figure, list[Axes]]:
        """A figure with a labelled row for each name, as tall as that needs."""
        labels = [self.wrapped(name) for name in names]
        lines = max(label.count("\n") + 1 for label in labels)
        figure = self.figure(0.7 + extra + len(names) * (0.06 + 0.125 * lines))
        axes = list(figure.subplots(1, panels, sharey=True, squeeze=False)[0])
        axes[0].set_yticks(range(len(names)), labels)
        for tick, name in zip(axes[0].get_yticklabels(), names, strict=True):
            tick.set_fontweight(self.weight(name) if name in self.looks else "normal")
        axes[0].set_ylim(len(names) - 0.4, -0.6)
        for panel in axes:
            panel.grid(True)
            panel.tick_params(axis="y", length=0)
        return figure, axes

    def legend(self, figure: Figure, names: list[str], handles: Sequence[Artist] = ()) -> None:
        """Below the axes, with each name's own look unless told. The figure grows to hold it."""
        labels = [self.wrapped(name, 0.8) for name in names]
        longest = max(len(line) for label in labels for line in label.splitlines() or [""])
        columns = max(1, min(len(names), int(self.width * 15 / (longest + 7))))
        rows = -(-sum(label.count("\n") + 1 for label in labels) // columns)
        height = figure.get_figheight() + 0.17 * rows + 0.1
        share = 1 - figure.get_figheight() / height
        figure.set_figheight(height)
        figure.get_layout_engine().set(rect=(0, share, 1, 1 - share))
        handles = handles or [Line2D([], [], **self.of(name)) for name in names]
        # Matplotlib hides a label that starts with an underscore, so the text goes in afterwards.
        legend = figure.legend(handles, ["name"] * len(names), loc="lower center", ncols=columns)
        for text, label, name in zip(legend.get_texts(), labels, names, strict=True):
            text.set(text=label, fontweight=self.weight(name))


def label_log_axis(axis: Axis, title: str, show: Callable[[float], str], ticks: int = 6) -> None:
    """Call when the data are drawn, on an axis whose scale is logarithmic."""
    low, high = sorted(axis.get_view_interval())
    if high / low < 4:
        axis.set_major_locator(MaxNLocator(ticks - 1, steps=[1, 2, 5, 10]))
    else:
        decades = math.log10(high / low)
        steps = (1, 2, 5) if decades < ticks / 3 else (1, 3) if decades < 2 else (1,)
        axis.set_major_locator(LogLocator(subs=steps, numticks=ticks + 2))
    axis.set_major_formatter(FuncFormatter(lambda value, _: show(value)))
    axis.set_minor_formatter(NullFormatter())
    axis.set_label_text(title)


def times_as_much(ratio: float) -> str:
    return f"{ratio:g}×"
