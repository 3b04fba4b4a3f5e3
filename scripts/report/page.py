"""The one page that holds every exhibit."""

import base64
from collections.abc import Iterable
from html import escape
from pathlib import Path

from contents import MOST_PER_SECTION, Exhibit, number_all, render_all, sections_of
from exhibit import Chart
from findings import findings
from folder import PAGE, Folder
from model import Analysis
from pictures import Picture

METHOD = """\
A sample times one create and all its queries, with the graph already built, until the paths are
held. Every answer is verified, and every count and byte is taken, outside the clock. Rivals are
sampled in the same rounds, in random order. Each gets one typical time, as a geometric mean where
there are several instances, and a ratio is of two such times. Its 95% interval allows for what
changes from one run to the next. Rivals are tied when the interval between them holds 1."""

TEMPLATE = """\
<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>mazebench report</title><style>{style}</style></head><body>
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
        return f"<figure>{drawing}<figcaption>{caption} {formats}</figcaption></figure>"
    if isinstance(exhibit, Picture):
        if f"{exhibit.name}.png" not in files:
            return f"<p>There is no picture of {caption}, as its file has moved or changed.</p>"
        drawing = image(files[f"{exhibit.name}.png"], "png", exhibit.caption)
        return f'<figure class="picture">{drawing}<figcaption>{caption}</figcaption></figure>'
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
    summary = f"<summary>{caption} {links(exhibit.name, exhibit.FORMATS)}</summary>"
    return f"<details{is_open}>{summary}<div><table>{rows}</table></div></details>"


def bullets(sentences: Iterable[str]) -> str:
    return "<ul>" + "".join(f"<li>{escape(sentence)}</li>" for sentence in sentences) + "</ul>"


def write_report(analysis: Analysis, folder: Folder, program: str) -> None:
    sections = sections_of(analysis, program)
    shown = [exhibit for exhibits in sections.values() for exhibit in exhibits[:MOST_PER_SECTION]]
    number_all(shown, folder)
    files = render_all(shown, analysis.processes)
    warnings = dict.fromkeys(
        f"Warning: {text}."
        for machine in analysis.runs.values()
        for text in machine.get("warnings", [])
    )
    parts = [
        "<h1>mazebench report</h1><h2>Findings</h2>",
        bullets([*warnings, *findings(analysis)]),
    ]
    for title, exhibits in sections.items():
        body = "\n".join(as_html(exhibit, files) for exhibit in exhibits[:MOST_PER_SECTION])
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
    style = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")
    page = TEMPLATE.format(style=style, body="\n".join(parts))
    folder.publish(files | {PAGE: page.encode()})
