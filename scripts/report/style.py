"""How every figure looks. A name keeps one colour and one marker throughout a report."""

import re
from collections.abc import Callable
from itertools import product

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullFormatter
from model import Analysis

# Okabe and Ito's palette, without its yellow. Seven and ten share no factor, so 70 pairs differ.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")
MARKERS = "osD^vP<X>*"
# Fixed places for our own queues, so that they look the same from one report to the next.
QUEUES = (
    "bucket radix binary 4-ary 8-ary multilevel quickheap sequence "
    "binary-decrease 4-ary-decrease pairing fibonacci ladder"
)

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


class Style:
    def __init__(self, analysis: Analysis) -> None:
        self.analysis = analysis
        seen = [row.get(key) for key, row in product(("queue", "kernel"), analysis.benchmarks)]
        self.places = {
            name: place for place, name in enumerate(dict.fromkeys(QUEUES.split() + seen))
        }

    def of(self, name: str) -> dict[str, str]:
        place = self.places.setdefault(name, len(self.places))
        return {"color": COLOURS[place % len(COLOURS)], "marker": MARKERS[place % len(MARKERS)]}

    def of_search(self, kernel: str, queue: str) -> dict[str, str]:
        return self.of(kernel if queue == "none" else queue)

    def wrapped(self, name: str, share: float = 0.45) -> str:
        """A label that takes at most that share of a figure's width."""
        width, lines = int(share * self.analysis.width * 16), [""]
        for piece in re.findall(rf"[^/,]{{0,{width - 1}}}.", self.analysis.label(name)):
            if len(lines[-1] + piece) > width:
                lines.append("")
            lines[-1] += piece
        return "\n".join(lines if len(lines) <= 4 else [lines[0] + "…", *lines[-3:]])

    def figure(self, height: float) -> Figure:
        return Figure(figsize=(self.analysis.width, height), layout="constrained")

    def rows(
        self, names: list[str], panels: int = 1, extra: float = 0
    ) -> tuple[Figure, list[Axes]]:
        """A figure with a labelled row for each name, as tall as that needs."""
        labels = [self.wrapped(name) for name in names]
        lines = max(label.count("\n") + 1 for label in labels)
        figure = self.figure(0.7 + extra + len(names) * (0.06 + 0.125 * lines))
        axes = list(figure.subplots(1, panels, sharey=True, squeeze=False)[0])
        axes[0].set_yticks(range(len(names)), labels)
        axes[0].set_ylim(len(names) - 0.4, -0.6)
        for panel in axes:
            panel.grid(True)
            panel.tick_params(axis="y", length=0)
        return figure, axes

    def legend(self, figure: Figure, axes: Axes, names: list[str]) -> None:
        """Below the axes, for their first lines or bars. The figure grows to hold it."""
        labels = [self.wrapped(name, 0.8) for name in names]
        longest = max(len(line) for label in labels for line in label.splitlines() or [""])
        columns = max(1, min(len(names), int(self.analysis.width * 15 / (longest + 7))))
        rows = -(-sum(label.count("\n") + 1 for label in labels) // columns)
        height = figure.get_figheight() + 0.17 * rows + 0.1
        share = 1 - figure.get_figheight() / height
        figure.set_figheight(height)
        figure.get_layout_engine().set(rect=(0, share, 1, 1 - share))
        handles = axes.containers or axes.lines
        # Matplotlib hides a label that starts with an underscore, so the text goes in afterwards.
        legend = figure.legend(
            handles[: len(names)], ["name"] * len(names), loc="lower center", ncols=columns
        )
        for text, label in zip(legend.get_texts(), labels, strict=True):
            text.set_text(label)


def label_log_axis(axis: Axis, title: str, show: Callable[[float], str], ticks: int = 6) -> None:
    """Call when the data are drawn, on an axis whose scale is logarithmic."""
    low, high = sorted(axis.get_view_interval())
    if high / low < 4:
        axis.set_major_locator(MaxNLocator(ticks - 1, steps=[1, 2, 5, 10]))
    else:
        axis.set_major_locator(
            LogLocator(
                subs=(1, 2, 5) if high / low < 10 ** (ticks / 3) else (1,), numticks=ticks + 2
            )
        )
    axis.set_major_formatter(FuncFormatter(lambda value, _: show(value)))
    axis.set_minor_formatter(NullFormatter())
    axis.set_label_text(title)
