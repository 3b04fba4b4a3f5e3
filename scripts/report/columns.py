"""The columns of a table. Each has one unit, in its heading, and one number of decimals."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from words import BYTE_UNITS, TIME_UNITS, in_own_unit

Value = float | str | None  # a text, such as "unknown", stands as it is
MOST_DECIMALS = 4


@dataclass
class Column:
    heading: str
    cells: list[str]
    is_numeric: bool = False
    for_spreadsheets: "Column | None" = None  # where the cells carry their own units


def texts(heading: str, cells: Iterable[str], is_numeric: bool = False) -> Column:
    return Column(heading, list(cells), is_numeric)


def figures_in(values: Iterable[Value]) -> list[float]:
    return [abs(value) for value in values if value and not isinstance(value, str)]


def decimals_for(figures: list[float]) -> int:
    """Three digits of the largest, and two of the least."""
    if not figures:
        return 0
    largest, least = (math.floor(math.log10(figure)) for figure in (max(figures), min(figures)))
    return max(0, 2 - largest, 1 - least)


def numbers(heading: str, values: Iterable[Value], decimals: int | None = None) -> Column:
    values = list(values)
    if decimals is None:
        is_whole = not any(isinstance(value, float) for value in values)
        decimals = 0 if is_whole else min(MOST_DECIMALS, decimals_for(figures_in(values)))
    return Column(
        heading,
        [
            value or "" if value is None or isinstance(value, str) else f"{value:.{decimals}f}"
            for value in values
        ],
        True,
    )


def quantities(
    heading: str, values: list[Value], units: tuple[str, ...], alongside: Iterable[Value]
) -> Column:
    """Values that are too far apart for one unit are shown with one each."""
    figures = figures_in([*values, *alongside])
    scale = min(len(units) - 1, int(math.log10(max([1, *figures])) - 0.3) // 3)
    is_whole = scale == 0 and all(figure == round(figure) for figure in figures)
    decimals = 0 if is_whole else decimals_for([figure / 1000**scale for figure in figures])
    scaled = [v if v is None or isinstance(v, str) else v / 1000**scale for v in values]
    column = numbers(f"{heading} ({units[scale]})", scaled, decimals)
    if decimals < MOST_DECIMALS:
        return column
    cells = [
        v or "" if v is None or isinstance(v, str) else "{:.1f} {}".format(*in_own_unit(v, units))
        for v in values
    ]
    return Column(heading, cells, True, column)


def times(heading: str, nanoseconds: Iterable[Value], alongside: Iterable[Value] = ()) -> Column:
    """`alongside` are the values of any columns that are to have the same unit."""
    return quantities(heading, list(nanoseconds), TIME_UNITS, alongside)


def sizes(heading: str, counts: Iterable[Value], alongside: Iterable[Value] = ()) -> Column:
    return quantities(heading, list(counts), BYTE_UNITS, alongside)
