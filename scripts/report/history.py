"""Several runs of the same benchmarks: each over time, with the real changes marked."""

from collections.abc import Iterator
from functools import partial

from columns import numbers, texts
from exhibit import Chart, Table
from labels import label_lines
from matplotlib.figure import Figure
from model import Analysis, Row, Series, grouped, rivalries
from style import Style, label_log_axis
from words import counted, duration, interval, listed, moment

MOST_TICKS = 10


def run_name(run: Row) -> str:
    return str(run["context"].get("label") or moment(run["context"].get("date", "")))


def short_commit(named: tuple[str, str]) -> str:
    name, commit = named
    return f"{name} {commit[:10]}{'-dirty' * commit.endswith('-dirty')}"


def is_real(change: Row) -> bool:
    return change["verdict"] in ("slower", "faster")


def changes_of(analysis: Analysis) -> list[Row]:
    """Of time or of memory, each with the index of its `run`."""
    return [
        change | {"run": index}
        for index, run in enumerate(analysis.history)
        for change in run.get("since_last", {}).get("benchmarks", [])
        if is_real(change) or change["memory_verdict"] in ("larger", "smaller")
    ]


def draw_history(style: Style, series: Series) -> Figure:
    runs = style.analysis.history
    changes = grouped(filter(is_real, changes_of(style.analysis)), lambda c: str(c["name"]))
    figure = style.figure(3)
    axes = figure.subplots()
    ends = {}
    for rival, (row, *_) in series.items():
        look = style.of(rival)
        points = {x: time for x, run in enumerate(runs) if (time := run["times"].get(row["name"]))}
        ys = [time["ratio"] for time in points.values()]
        axes.plot(list(points), ys, **look)
        low, high = ([t[end] or t["ratio"] for t in points.values()] for end in ("low", "high"))
        axes.fill_between(list(points), low, high, color=look["color"], alpha=0.12, linewidth=0)
        for change in changes.get(row["name"], []):
            place = change["run"], change["new_time"]
            colour = "#B2182B" if change["verdict"] == "slower" else "#1B7837"
            axes.plot(*place, "o", markersize=13, markerfacecolor="none", color=colour)
            text = f"{change['ratio'] - 1:+.0%}"
            axes.annotate(
                text, place, (0, 9), textcoords="offset points", ha="center", color=colour
            )
        ends[rival] = list(points)[-1], ys[-1]
    ticks = range(len(runs))[:: -(-len(runs) // MOST_TICKS)]
    names = [style.wrapped(run_name(runs[x]), 1.3 / style.width) for x in ticks]
    axes.set_xticks(ticks, names, rotation=30, ha="right", rotation_mode="anchor")
    axes.set_yscale("log")
    axes.margins(0.06, 0.15)
    axes.grid(True)
    label_log_axis(axes.yaxis, "time", duration)
    label_lines(style, figure, axes, ends)
    return figure


def history_charts(style: Style) -> list[Chart]:
    """Those with a change come first."""
    analysis, charts = style.analysis, []
    changed = {change["name"] for change in changes_of(analysis)}
    recurring = (
        row
        for row in analysis.benchmarks
        if sum(row["name"] in run["times"] for run in analysis.history) > 1
    )
    for subject, rows in grouped(
        recurring, lambda r: str(r.get("maze", r.get("workload")))
    ).items():
        for which, series in rivalries(rows).items():
            caption = (
                f"{analysis.label(subject)}{analysis.label(which)}, run by run. A band is the 95% "
                "interval, and a ring marks a real change since the run before."
            )
            is_steady = not any(same[0]["name"] in changed for same in series.values())
            charts.append(
                (is_steady, Chart("history", caption, partial(draw_history, style, series)))
            )
    return [chart for _, chart in sorted(charts, key=lambda pair: pair[0])]


def history_exhibits(style: Style) -> Iterator[Chart | Table]:
    analysis = style.analysis
    if not (runs := analysis.history):
        return
    contexts = [run["context"] for run in runs]
    commits = (context.get("commits", {}).items() for context in contexts)
    differences = (run.get("since_last", {}).get("differences", []) for run in runs)
    columns = [
        numbers("run", range(1, len(runs) + 1)),
        texts("label", (str(context.get("label", "")) for context in contexts)),
        texts("date", (moment(context.get("date", "")) for context in contexts)),
        texts("commit", (", ".join(map(short_commit, items)) for items in commits)),
        texts(
            "also changed", (", ".join(each["field"] for each in found) for found in differences)
        ),
    ]
    yield Table("runs", "The runs", columns)
    if changes := changes_of(analysis):
        columns = [
            texts("benchmark", (analysis.label(change["name"]) for change in changes)),
            texts("in run", (run_name(runs[change["run"]]) for change in changes)),
            numbers("ratio", (change["ratio"] for change in changes), 2),
            texts("95% interval", map(interval, changes), is_numeric=True),
            texts("time", (change["verdict"] for change in changes)),
            texts("memory", (change["memory_verdict"] for change in changes)),
        ]
        yield Table("changes", "Each real change since the run before", columns)
    yield from history_charts(style)


def history_findings(analysis: Analysis) -> list[str]:
    if not (runs := analysis.history):
        return []

    def told(change: Row) -> str:
        what = (
            f"time {change['ratio'] - 1:+.0%}"
            if is_real(change)
            else f"memory {change['memory_verdict']}"
        )
        return f"{analysis.label(change['name'])} ({what} in “{run_name(runs[change['run']])}”)"

    changes = sorted(changes_of(analysis), key=lambda c: -max(c["ratio"], 1 / c["ratio"]))
    found = (
        f"{counted(len(changes), 'real change')}: {listed(list(map(told, changes)), 3)}"
        if changes
        else "no real change from one to the next"
    )
    sentences = [f"The {len(runs)} runs show {found}."]
    overall = runs[-1]["since_first"]
    if overall["geometric_mean"] is not None:
        sentences.append(
            f"Since the first, times have moved by {overall['geometric_mean'] - 1:+.1%} as a "
            f"geometric mean, with {counted(overall['regressions'], 'regression')}."
        )
    return [" ".join([*sentences, "The rest of this page is of each benchmark's latest run."])]
