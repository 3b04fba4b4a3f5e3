"""The figures and tables of a report, and their files."""

import csv
import html
import io
import re
import unicodedata
import warnings
from collections.abc import Callable
from dataclasses import dataclass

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


LATEX_ESCAPES = {
    **{character: "\\" + character for character in "&%$#_{}"},
    **{character: f"{{{character}}}" for character in "[]*-"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "µ": r"$\mu$",
    "×": r"$\times$",
    '"': r"\texttt{\char34}",
    "\n": " ",
}


def as_latex(text: str) -> str:
    def escaped(character: str) -> str:
        if character in LATEX_ESCAPES:
            return LATEX_ESCAPES[character]
        parts = unicodedata.normalize("NFD", character)
        # Without extra packages, pdflatex knows ASCII and the common accents on it.
        if character.isascii() or (character <= "ÿ" and parts[0].isascii()):
            return character
        return f"{{[}}U+{ord(character):04X}{{]}}"

    return "".join(map(escaped, text))


def as_markdown(text: str) -> str:
    return re.sub(r"([\\`*_\[\]|$~])", r"\\\1", html.escape(text, quote=False)).replace("\n", " ")


def as_csv(text: str) -> str:
    """A spreadsheet would take some texts for formulas."""
    is_number = re.fullmatch(r"[-+]?[0-9.]+%?", text)
    return "'" + text if text.startswith(tuple("=+-@\t\r")) and not is_number else text


@dataclass
class Table:
    FORMATS = ("csv", "md", "tex")

    name: str
    caption: str
    headings: list[str]
    rows: list[list[str]]

    def is_numeric(self, column: int) -> bool:
        figure = r"([-+]?[0-9.]+(e[-+][0-9]+|%| tied| to [0-9.]+)?|unknown)?"
        return all(re.fullmatch(figure, row[column]) for row in self.rows)

    def render(self) -> dict[str, bytes]:
        lines = [self.headings, *self.rows]
        numeric = [self.is_numeric(column) for column in range(len(self.headings))]
        sheet = io.StringIO(newline="")
        csv.writer(sheet).writerows(map(as_csv, line) for line in lines)

        markdown = [" | ".join(map(as_markdown, line)) for line in lines]
        markdown.insert(1, " | ".join("---:" if right else "---" for right in numeric))

        head, *body = (" & ".join(map(as_latex, line)) + r" \\" for line in lines)
        alignment = "".join("r" if right else "l" for right in numeric)
        latex = [
            rf"\begin{{tabular}}{{{alignment}}}",
            r"\hline",
            head,
            r"\hline",
            *body,
            r"\hline",
            r"\end{tabular}",
            "",
        ]
        texts = {
            "csv": sheet.getvalue(),
            "md": "".join(f"| {line} |\n" for line in markdown),
            "tex": "\n".join(latex),
        }
        return {f"{self.name}.{ending}": text.encode() for ending, text in texts.items()}
