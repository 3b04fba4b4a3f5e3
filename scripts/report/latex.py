"""A table as LaTeX that needs no package and fits the text's width.

Columns that do not fit go into further tabulars, each with the rows' names again. So do rows that
would not fit a page, which can then break between them.
"""

import math
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from columns import Column

ARTICLE_WIDTH = 345.0  # all lengths are in points
GUTTER = 6
LINES_ON_A_PAGE = 48

ESCAPES = {
    **{character: "\\" + character for character in "&%$#_{}"},
    **{character: f"{{{character}}}" for character in "[]*-`"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "µ": r"$\mu$",
    "×": r"$\times$",
    '"': r"\texttt{\char34}",
}

# No less than Computer Modern's at 8 points.
WIDTHS = {
    **dict.fromkeys(" .,:;!'`[]|fijl-", 2.9),
    **dict.fromkeys("()rstI", 3.4),
    **dict.fromkeys("0123456789/acegoz", 4.3),
    **dict.fromkeys("bdhknpquvxy", 4.8),
}
WIDEST = 8.8


def known_to_latex(text: str) -> str:
    """Without extra packages, pdflatex knows ASCII and the common accents on it."""

    def is_known(character: str) -> bool:
        is_accented = character <= "ÿ" and unicodedata.normalize("NFD", character)[0].isascii()
        return is_accented or character in ESCAPES

    return "".join(c if is_known(c) else f"[U+{ord(c):04X}]" for c in text)


def width_of(text: str) -> float:
    return sum(WIDTHS.get(c, WIDEST if c in "MWO" else 7.2) for c in known_to_latex(text))


def wrap(text: str, width: float) -> list[str]:
    """After a space or a name's punctuation where there is one, and otherwise anywhere."""
    lines, line, used = [], "", 0.0
    for character in known_to_latex(text):
        step = width_of(character)
        while used + step > width + 0.01 and line and character != " ":
            cut = max(map(line.rfind, " /,:")) + 1 or len(line)
            lines.append(line[:cut])
            line = line[cut:]
            used = width_of(line)
        line, used = line + character, used + step
    return [*lines, line]


@dataclass
class Fitted:
    column: Column
    width: float  # at first the least that suits it
    unbroken: float

    def lines(self, text: str) -> list[str]:
        return [text] if width_of(text) <= self.width else wrap(text, self.width)

    def cell(self, text: str) -> str:
        lines = (known_to_latex(line.strip()) for line in self.lines(text))
        escaped = ("".join(ESCAPES.get(c, c) for c in line) for line in lines)
        flush = r"\hfill " * self.column.is_numeric
        return r"\par ".join(flush + line for line in escaped)


def fit(column: Column, most: float) -> Fitted:
    cells = max(map(width_of, column.cells), default=0)
    word = max(map(width_of, column.heading.split()), default=0)
    least = max(word, cells if column.is_numeric else min(cells, 110))
    return Fitted(column, min(least, most), max(cells, width_of(column.heading)))


def widen(group: list[Fitted], width: float) -> list[Fitted]:
    """Texts get what is spare before the headings of numbers do."""
    group = [Fitted(each.column, each.width, each.unbroken) for each in group]
    for is_numeric in (False, True):
        spare = width - sum(each.width + GUTTER for each in group)
        takers = [each for each in group if each.column.is_numeric == is_numeric]
        wanted = sum(each.unbroken - each.width for each in takers)
        for each in takers if wanted > 0 else []:
            each.width += (each.unbroken - each.width) * min(1, spare / wanted)
    return group


def column_groups(columns: list[Column], names: int, width: float) -> Iterator[list[Fitted]]:
    """The first so many columns name the rows."""
    group = leading = [fit(column, 0.5 * width / names - GUTTER) for column in columns[:names]]
    room = width - sum(each.width + GUTTER for each in leading)
    for column in columns[names:]:
        fitted = fit(column, room - GUTTER)
        if sum(each.width + GUTTER for each in [*group, fitted]) > width + 0.01:
            yield widen(group, width)
            group = leading
        group = [*group, fitted]
    yield widen(group, width)


def tabulars(group: list[Fitted]) -> Iterator[str]:
    def line(texts: list[str]) -> tuple[str, int]:
        pairs = list(zip(group, texts, strict=True))
        height = max(len(each.lines(text)) for each, text in pairs)
        return " & ".join(each.cell(text) for each, text in pairs) + r" \\", height

    head, head_height = line([each.column.heading for each in group])
    pages: list[list[str]] = [[]]
    used = head_height
    for cells in zip(*(each.column.cells for each in group), strict=True):
        text, height = line(list(cells))
        if used + height > LINES_ON_A_PAGE and pages[-1]:
            pages.append([])
            used = head_height
        pages[-1].append(text)
        used += height
    layout = "".join(f"p{{{math.floor(10 * each.width) / 10}pt}}" for each in group)
    for rows in pages:
        start = rf"\noindent\begin{{tabular}}{{{layout}}}"
        yield "\n".join([start, r"\hline", head, r"\hline", *rows, r"\hline", r"\end{tabular}\par"])


def as_latex(columns: list[Column], names: int, inches: float | None) -> str:
    width = (72.27 * inches if inches else ARTICLE_WIDTH) - 1
    parts = [part for group in column_groups(columns, names, width) for part in tabulars(group)]
    setup = rf"\begingroup\fontsize{{8}}{{10}}\selectfont\setlength{{\tabcolsep}}{{{GUTTER / 2}pt}}"
    return "\n".join([setup, "\n\\medskip\n".join(parts), r"\endgroup", ""])
