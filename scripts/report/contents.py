"""Which exhibits a report has, in what order, and rendering them."""

import multiprocessing
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice

import history
import latency
import queries
import ranking_figures
import scaling_figures
import sweeps
import tables
from exhibit import Chart, Table
from folder import Folder
from model import Analysis
from pictures import Picture, explored_pictures, thumbnails
from processes import die_with_parent
from style import Style

Exhibit = Chart | Table | Picture
MOST_PER_SECTION = 40
EXPLORED = "What each search explored"


def rankings(style: Style) -> Iterator[Exhibit]:
    for ranking in style.analysis.rankings:
        yield from ranking_figures.ranking_charts(style, ranking)
        yield tables.ranking_table(style.analysis, ranking)


def four_measures(style: Style) -> Iterator[Exhibit]:
    for name, searches in scaling_figures.compared_searches(style):
        yield Chart(
            "searches",
            f"{style.analysis.label(name)}.",
            partial(scaling_figures.draw_measures, style, searches),
        )
        yield tables.measures_table(style.analysis, name, searches)


def sections_of(analysis: Analysis, program: str) -> dict[str, list[Exhibit]]:
    style = Style(analysis)
    sections: dict[str, Iterable[Exhibit]] = {
        "Old against new": [
            *ranking_figures.comparison_charts(style),
            *tables.comparison_tables(analysis),
        ],
        "History": history.history_exhibits(style),
        **sweeps.sweep_sections(style),
        "Rankings": rankings(style),
        "Why: single operations": latency.explanations(style),
        "Preparing against querying": queries.trade_offs(style),
        "Time against memory": ranking_figures.pareto_charts(style),
        "Queues by workload": ranking_figures.heat_map_charts(style),
        "Cost against size": scaling_figures.size_charts(style),
        "Speed-up against threads": scaling_figures.thread_charts(style),
        "Where the time goes": scaling_figures.stage_charts(style),
        "Searches on four measures": four_measures(style),
        EXPLORED: explored_pictures(analysis, program),
        "The mazes": thumbnails(analysis, program),
        "Not measured": tables.not_measured_tables(analysis),
        "All benchmarks": tables.benchmark_tables(analysis),
        "The machine": tables.machine_tables(analysis),
    }
    # One more than is shown, to know that there are more.
    found = {title: list(islice(each, MOST_PER_SECTION + 1)) for title, each in sections.items()}
    return {title: exhibits for title, exhibits in found.items() if exhibits}


def number_all(exhibits: list[Exhibit], folder: Folder) -> None:
    """Each takes the next number under which its files would replace none of the user's."""
    numbers: Counter[tuple[type, str]] = Counter()
    for exhibit in exhibits:
        series = type(exhibit), exhibit.name
        while True:
            numbers[series] += 1
            name = f"{exhibit.name}-{numbers[series]}"
            if all(folder.is_free(f"{name}.{ending}") for ending in exhibit.FORMATS):
                break
        exhibit.name = name


charts_to_render: list[Chart] = []


def start_worker(charts: list[Chart]) -> None:
    """The charts come by the fork, since each holds the whole analysis and is slow to pickle."""
    die_with_parent()
    charts_to_render.extend(charts)


def render_chart(index: int) -> dict[str, bytes]:
    return charts_to_render[index].render()


def render_all(exhibits: list[Exhibit], analysis: Analysis) -> dict[str, bytes]:
    charts = [exhibit for exhibit in exhibits if isinstance(exhibit, Chart)]
    workers = max(1, min(len(charts), analysis.processes))
    with multiprocessing.get_context("fork").Pool(workers, start_worker, [charts]) as pool:
        rendered = pool.map(render_chart, range(len(charts)), chunksize=1)
    rendered += [each.render(analysis.width) for each in exhibits if isinstance(each, Table)]
    rendered += [each.render() for each in exhibits if isinstance(each, Picture)]
    return {name: content for files in rendered for name, content in files.items()}
