"""Puts the exhibits in order, saves them, and writes the one page that holds them all."""

import base64
import multiprocessing
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from html import escape
from itertools import islice
from pathlib import Path

import ranking_figures
import scaling_figures
import tables
from exhibit import FIGURE_FORMATS, TABLE_FORMATS, Chart, Table
from findings import findings
from model import Analysis
from pictures import Picture, explored_pictures, thumbnails
from style import Style

Exhibit = Chart | Table | Picture
MOST_PER_SECTION = 40

METHOD = (
    "A sample times one create and all its queries, with the graph already built, until the paths are held. Every answer is verified, and "
    "every count and byte is taken, in a pass outside the clock. Rivals are sampled in the same rounds, in random order. A ratio is the "
    "trimmed geometric mean of paired rounds, or the geometric mean across instances where there are several, with a 95% interval from "
    "Student's t. Rivals are tied when that interval holds 1, or when they differ by under 3%."
)

STYLE_SHEET = """
body { font: 15px/1.5 system-ui, sans-serif; color: #1b1b1b; max-width: 62rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere }
h2 { margin-top: 2.5rem; border-bottom: 1px solid #ddd }
figure { margin: 1.5rem 0 } img { max-width: 100% }
figure.picture { display: inline-block; vertical-align: top; width: 14rem; margin: .5rem 1rem .5rem 0 }
figcaption, summary { color: #555; font-size: .9em } summary { cursor: pointer } a { color: #0072b2 }
details div { overflow-x: auto }
table { border-collapse: collapse; font-size: .85em; font-variant-numeric: tabular-nums; margin: .5rem 0; overflow-wrap: normal }
th, td { padding: .15rem .6rem; text-align: left; border-bottom: 1px solid #eee } .number { text-align: right; white-space: nowrap }
"""


def rankings(style: Style) -> Iterator[Exhibit]:
    for ranking in sorted(
        style.analysis.rankings, key=lambda ranking: ranking["kind"] != "overall"
    ):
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
        "Rankings": rankings(style),
        "Time against memory": ranking_figures.pareto_charts(style),
        "Queues by workload": ranking_figures.heat_map_charts(style),
        "Cost against size": scaling_figures.size_charts(style),
        "Speed-up against threads": scaling_figures.thread_charts(style),
        "Where the time goes": scaling_figures.stage_charts(style),
        "Searches on four measures": four_measures(style),
        "What each search explored": explored_pictures(analysis, program),
        "The mazes": thumbnails(analysis, program),
        "Not measured": tables.not_measured_tables(analysis),
        "All benchmarks": tables.benchmark_tables(analysis),
        "Machine and method": tables.machine_tables(analysis),
    }
    # One more than is shown, to know that there are more.
    return {
        title: list(islice(exhibits, MOST_PER_SECTION + 1)) for title, exhibits in sections.items()
    }


def save_all(exhibits: list[Exhibit], folder: Path) -> None:
    numbers: Counter[tuple[type, str]] = Counter()
    for exhibit in exhibits:
        numbers[type(exhibit), exhibit.name] += 1
        exhibit.name += f"-{numbers[type(exhibit), exhibit.name]}"
    charts = [exhibit for exhibit in exhibits if isinstance(exhibit, Chart)]
    with multiprocessing.Pool(max(1, min(len(charts), multiprocessing.cpu_count()))) as pool:
        pool.map(partial(Chart.save, folder=folder), charts)
    for exhibit in exhibits:
        if not isinstance(exhibit, Chart):
            exhibit.save(folder)


def image(path: Path, kind: str, caption: str) -> str:
    return f'<img alt="{escape(caption)}" src="data:image/{kind};base64,{base64.b64encode(path.read_bytes()).decode()}">'


def links(name: str, formats: tuple[str, ...]) -> str:
    return " ".join(f'<a href="{name}.{ending}">{ending}</a>' for ending in formats)


def as_html(exhibit: Exhibit, folder: Path) -> str:
    caption = escape(exhibit.caption)
    if isinstance(exhibit, Chart):
        drawing = image(folder / f"{exhibit.name}.svg", "svg+xml", exhibit.caption)
        return f"<figure>{drawing}<figcaption>{caption} {links(exhibit.name, FIGURE_FORMATS)}</figcaption></figure>"
    if isinstance(exhibit, Picture):
        path = folder / f"{exhibit.name}.png"
        return (
            f'<figure class="picture">{image(path, "png", exhibit.caption)}<figcaption>{caption}</figcaption></figure>'
            if path.exists()
            else ""
        )
    classes = [
        ' class="number"' * exhibit.is_numeric(column) for column in range(len(exhibit.headings))
    ]
    lines = [("th", exhibit.headings), *(("td", row) for row in exhibit.rows)]
    rows = "\n".join(
        "<tr>"
        + "".join(
            f"<{tag}{kind}>{escape(cell)}</{tag}>"
            for kind, cell in zip(classes, cells, strict=True)
        )
        + "</tr>"
        for tag, cells in lines
    )
    is_open = " open" * (len(exhibit.rows) <= 30)
    return f"<details{is_open}><summary>{caption} {links(exhibit.name, TABLE_FORMATS)}</summary><div><table>{rows}</table></div></details>"


def bullets(sentences: Iterable[str]) -> str:
    return "<ul>" + "".join(f"<li>{escape(sentence)}</li>" for sentence in sentences) + "</ul>"


def write_report(analysis: Analysis, folder: Path, program: str) -> None:
    sections = sections_of(analysis, program)
    save_all(
        [exhibit for exhibits in sections.values() for exhibit in exhibits[:MOST_PER_SECTION]],
        folder,
    )
    warnings = dict.fromkeys(
        f"Warning: {text}."
        for machine in analysis.context["machines"]
        for text in machine.get("warnings", [])
    )
    parts = [
        "<h1>mazebench report</h1><h2>Findings</h2>",
        bullets([*warnings, *findings(analysis)]),
    ]
    for title, exhibits in sections.items():
        body = "\n".join(as_html(exhibit, folder) for exhibit in exhibits[:MOST_PER_SECTION])
        if body.strip():
            parts += [f"<h2>{title}</h2>", body]
        if len(exhibits) > MOST_PER_SECTION:
            parts.append(
                "<p>There are more of these than fit. Choose among them with --filter.</p>"
            )
    used = {row.get(key) for row in analysis.benchmarks for key in ("kernel", "queue")}
    papers = [
        f"{analysis.label(name)}: {paper}."
        for name, paper in analysis.context["papers"].items()
        if name in used
    ]
    parts += [f"<p>{METHOD}</p>", *(["<h2>Papers</h2>", bullets(papers)] if papers else [])]
    head = f'<meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>mazebench report</title><style>{STYLE_SHEET}</style>'
    body = "\n".join(parts)
    (folder / "index.html").write_text(
        f'<!doctype html>\n<html lang="en"><head>{head}</head><body>\n{body}\n</body></html>\n',
        encoding="utf-8",
    )
