"""How values are put into words."""

from datetime import datetime
from typing import Any

TIME_UNITS = ("ns", "µs", "ms", "s")
BYTE_UNITS = ("B", "kB", "MB", "GB", "TB")


def in_own_unit(value: float, units: tuple[str, ...]) -> tuple[float, str]:
    scale = 0
    while value >= 999.5 and scale + 1 < len(units):
        value, scale = value / 1000, scale + 1
    return value, units[scale]


def with_unit(value: float, units: tuple[str, ...]) -> str:
    scaled, unit = in_own_unit(value, units)
    return f"{float(f'{scaled:.3g}'):g} {unit}".strip()


def duration(nanoseconds: float) -> str:
    return with_unit(nanoseconds, TIME_UNITS)


def size(count: float) -> str:
    return with_unit(count, BYTE_UNITS)


def amount(value: float) -> str:
    """Exactly, and short where it is round."""
    for scale, suffix in ((1e9, "G"), (1e6, "M"), (1e3, "k")):
        if value >= scale and value % scale == 0:
            return f"{value / scale:.0f}{suffix}"
    return f"{value:.12g}"


def interval(ratio: dict[str, Any]) -> str:
    return "unknown" if ratio["high"] is None else f"{ratio['low']:.2f} to {ratio['high']:.2f}"


def counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'s' * (count != 1)}"


def listed(names: list[str], most: int = 4) -> str:
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1} others"]
    separator = "; " if any("," in name for name in names) else ", "
    return " and ".join(filter(None, [separator.join(names[:-1]), *names[-1:]]))


def moment(stamp: str) -> str:
    try:
        return f"{datetime.fromisoformat(stamp):%Y-%m-%d %H:%M %Z}".strip()
    except ValueError:
        return stamp
