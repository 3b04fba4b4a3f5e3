"""The one page that holds every exhibit."""

import base64
from collections.abc import Iterable
from html import escape
from pathlib import Path

import summary
from contents import EXPLORED, MOST_PER_SECTION, Exhibit, number_all, render_all, sections_of
from exhibit import Chart, Table, rows_of
from findings import ranking_findings
from folder import PAGE, Folder
from model import Analysis
from pictures import Picture
from sweeps import sweep_findings

METHOD = """\
A sample times one create and all its queries, with the graph already built, until the paths are
held. Every answer is verified, and every count and byte is taken, outside the clock. Rivals are
sampled in the same rounds, in random order. Each gets one typical time, as a geometric mean where
there are several instances, and a ratio is of two such times. Its 95% interval allows for what
changes from one run to the next. Rivals are tied when the interval between them holds 1."""

EXPLORED_KEY = """\
<p class="key"><span><i class="forward"></i> settled from the start, from first to last</span>
<span><i class="backward"></i> settled from the goal, from first to last</span>
<span><i class="path"></i> the path, from start to goal</span></p>"""

TEMPLATE = """\
<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>{title}</title><style>{style}</style></head><body>
{body}
</body></html>
"""


def image(content: bytes, kind: str, caption: str) -> str:
    data = base64.b64encode(content).decode()
    return f'<img alt="{escape(caption)}" src="data:image/{kind};base64,{data}">'


def links(name: str, formats: tuple[str, ...]) -> str:
    return " ".join(f'<a href="{name}.{ending}">{ending}</a>' for ending in formats)


def as_html(exhibit: Exhibit, files: dict[str, bytes]) -> str:
    caption = escape(exhibit.caption)
    if isinstance(exhibit, Chart):
        drawing = image(files[f"{exhibit.name}.svg"], "svg+xml", exhibit.caption)
        formats = links(exhibit.name, exhibit.FORMATS)
        return f"<figure><div>{drawing}</div><figcaption>{caption} {formats}</figcaption></figure>"
    if isinstance(exhibit, Picture):
        if f"{exhibit.name}.png" not in files:
            return f"<p>There is no picture of {caption}, as its file has moved or changed.</p>"
        drawing = image(files[f"{exhibit.name}.png"], "png", exhibit.caption)
        return f'<figure class="picture">{drawing}<figcaption>{caption}</figcaption></figure>'
    return table_as_html(exhibit)


def table_as_html(table: Table) -> str:
    classes = [' class="number"' * column.is_numeric for column in table.columns]
    rows = rows_of(table.columns)
    lines = "\n".join(
        "<tr>"
        + "".join(
            f"<{tag}{kind}>{escape(cell)}</{tag}>"
            for kind, cell in zip(classes, cells, strict=True)
        )
        + "</tr>"
        for tag, cells in [("th", rows[0]), *(("td", row) for row in rows[1:])]
    )
    is_open = " open" * (len(rows) <= 31)
    caption = f"<summary>{escape(table.caption)} {links(table.name, table.FORMATS)}</summary>"
    return f"<details{is_open}>{caption}<div><table>{lines}</table></div></details>"


def bullets(sentences: Iterable[str]) -> str:
    items = "".join(f"<li>{escape(sentence)}</li>" for sentence in sentences)
    return f"<ul>{items}</ul>" if items else ""


def first_screen(analysis: Analysis, tables: list[Table]) -> list[str]:
    facts = (f"<dt>{name}<dd>{escape(fact)}" for name, fact in summary.facts(analysis).items())
    sentences = [f"<p>{escape(sentence)}</p>" for sentence in summary.answers(analysis)]
    shown = list(map(table_as_html, tables))
    is_about_stages = not (analysis.own or analysis.history or analysis.comparison)
    return [
        f"<dl>{''.join(facts)}</dl>",
        *(f'<p class="warning">{escape(text)}</p>' for text in summary.warnings(analysis)),
        *(shown + sentences if is_about_stages else sentences + shown),
    ]


def section_as_html(title: str, exhibits: list[Exhibit], files: dict[str, bytes]) -> str:
    parts = [EXPLORED_KEY] * (title == EXPLORED)
    parts += [as_html(exhibit, files) for exhibit in exhibits[:MOST_PER_SECTION]]
    if len(exhibits) > MOST_PER_SECTION:
        parts.append("<p>There are more of these than fit. Choose among them with --filter.</p>")
    return "\n".join(parts)


def papers(analysis: Analysis) -> list[str]:
    used = {row.get(key) for row in analysis.benchmarks for key in ("kernel", "queue")}
    return [
        f"{analysis.label(name)}: {paper}."
        for name, paper in analysis.context["papers"].items()
        if name in used
    ]


def write_report(analysis: Analysis, folder: Folder, program: str) -> None:
    sections, tables = sections_of(analysis, program), summary.answer_tables(analysis)
    shown = [*tables, *(each for same in sections.values() for each in same[:MOST_PER_SECTION])]
    number_all(shown, folder)
    files = render_all(shown, analysis)
    bodies = {
        "Findings": bullets([*ranking_findings(analysis), *sweep_findings(analysis)]),
        **{title: section_as_html(title, same, files) for title, same in sections.items()},
        "Method": f"<p>{METHOD}</p>",
        "Papers": bullets(papers(analysis)),
    }
    headings = {escape(title): body for title, body in bodies.items() if body}
    contents = (f'<a href="#s{number}">{title}</a>' for number, title in enumerate(headings, 1))
    label = analysis.context.get("label")
    title = "mazebench report" + f": {escape(str(label))}" * bool(label)
    parts = [
        f"<h1>{title}</h1>",
        *first_screen(analysis, tables),
        f"<nav><h2>Contents</h2><div>{''.join(contents)}</div></nav>",
        *(
            f'<h2 id="s{number}">{heading}</h2>\n{body}'
            for number, (heading, body) in enumerate(headings.items(), 1)
        ),
    ]
    style = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")
    page = TEMPLATE.format(title=title, style=style, body="\n".join(parts))
    folder.publish(files | {PAGE: page.encode()})
