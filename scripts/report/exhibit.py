"""The figures and tables of a report, and their files."""

import csv
import html
import io
import re
import warnings
from collections.abc import Callable
from dataclasses import dataclass

from columns import Column
from latex import as_latex
from matplotlib.figure import Figure


@dataclass
class Chart:
    FORMATS = ("svg", "pdf", "png")

    name: str
    caption: str
    draw: Callable[[], Figure]

    def render(self) -> dict[str, bytes]:
        files = {ending: io.BytesIO() for ending in self.FORMATS}
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing")
            figure = self.draw()
            figure.savefig(files["png"], format="png", dpi=200)
            figure.set_layout_engine("none")  # once is enough, and it is the slow part
            figure.savefig(files["svg"], format="svg", metadata={"Date": None})
            figure.savefig(files["pdf"], format="pdf", metadata={"CreationDate": None})
        return {f"{self.name}.{ending}": file.getvalue() for ending, file in files.items()}


def as_markdown(text: str) -> str:
    return re.sub(r"([\\`*_\[\]|$~])", r"\\\1", html.escape(text, quote=False))


def as_csv(text: str) -> str:
    """A spreadsheet would take some texts for formulas."""
    is_number = re.fullmatch(r"[-+]?[0-9.]+%?", text)
    return "'" + text if text.startswith(tuple("=+-@")) and not is_number else text


def rows_of(columns: list[Column]) -> list[tuple[str, ...]]:
    """From the headings on."""
    return list(zip(*([column.heading, *column.cells] for column in columns), strict=True))


@dataclass
class Table:
    FORMATS = ("csv", "md", "tex")

    name: str
    caption: str
    columns: list[Column]  # any that is empty is left out
    naming_columns: int = 1  # how many at the left say which row it is

    def __post_init__(self) -> None:
        self.columns = [
            column
            for index, column in enumerate(self.columns)
            if index < self.naming_columns or any(column.cells)
        ]

    def render(self, inches: float | None) -> dict[str, bytes]:
        sheet = io.StringIO(newline="")
        plain = [column.for_spreadsheets or column for column in self.columns]
        csv.writer(sheet).writerows(map(as_csv, row) for row in rows_of(plain))
        markdown = [" | ".join(map(as_markdown, row)) for row in rows_of(self.columns)]
        markdown.insert(1, " | ".join("---" + ":" * column.is_numeric for column in self.columns))
        texts = {
            "csv": sheet.getvalue(),
            "md": "".join(f"| {line} |\n" for line in markdown),
            "tex": as_latex(self.columns, self.naming_columns, inches),
        }
        return {f"{self.name}.{ending}": text.encode() for ending, text in texts.items()}
