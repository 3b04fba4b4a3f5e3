"""The analysis that the command hands over, and how its values are put into words."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any, TypeVar

Row = dict[str, Any]
Key = TypeVar("Key", bound=Hashable)


class Analysis:
    def __init__(self, data: Row) -> None:
        self.context: Row = data["context"]
        self.benchmarks: list[Row] = sorted(
            data["benchmarks"], key=lambda row: row.get("family_index", 0)
        )
        self.not_measured: list[Row] = data["not_measured"]
        self.rankings: list[Row] = data["rankings"]
        self.comparison: Row | None = data.get("comparison")
        self.renames: dict[str, str] = data["renames"]
        self.solve_flags: list[str] = data["solve_flags"]
        self.width: float = data["width"]
        self.processes: int = data["processes"]
        shown = {row["machine"] for row in [*self.benchmarks, *self.not_measured]}
        self.runs: dict[int, Row] = {  # those that any benchmark here comes from
            index: run for index, run in enumerate(self.context["machines"]) if index in shown
        }

    def label(self, name: str) -> str:
        """The name as the user wants it shown: renamed whole, or part by part."""
        if name in self.renames:
            return self.renames[name]
        if name.endswith(" graph") and ", " in name:
            maze, graph = name.rsplit(", ", 1)
            return f"{self.label(maze)}, {graph}"
        return "/".join(self.renames.get(part, part) for part in name.split("/"))

    def stage(self, *stages: str) -> list[Row]:
        return [row for row in self.benchmarks if row.get("stage") in stages]


def grouped(rows: Iterable[Row], key: Callable[[Row], Key]) -> dict[Key, list[Row]]:
    groups: dict[Key, list[Row]] = {}
    for row in rows:
        groups.setdefault(key(row), []).append(row)
    return groups


def search_name(row: Row, with_threads: bool = True) -> str:
    queue = "" if row["queue"] == "none" else "/" + row["queue"]
    threads = f"/threads:{row['threads']}" if with_threads and row["threads"] > 1 else ""
    return f"{row['kernel']}{queue}{threads}{row.get('kernel_options', '')}"


def maze_name(row: Row, with_seed: bool = True) -> str:
    return f"{row['maze' if with_seed else 'instance_of']}{row.get('maze_options', '')}"


def workload_name(row: Row) -> str:
    """What a queue was timed on."""
    if row["stage"] == "queue":
        return str(row["workload"])
    return f"{maze_name(row)}/{row['graph']}/{search_name(row | {'queue': 'none'})}"


def with_unit(value: float | None, units: tuple[str, ...]) -> str:
    if value is None:
        return ""
    scale = 0
    while value >= 999.5 and scale + 1 < len(units):
        value, scale = value / 1000, scale + 1
    return f"{float(f'{value:.3g}'):g} {units[scale]}".strip()


def duration(nanoseconds: float | None) -> str:
    return with_unit(nanoseconds, ("ns", "µs", "ms", "s"))


def size(count: float | None) -> str:
    return with_unit(count, ("B", "kB", "MB", "GB", "TB"))


def interval(row: Row) -> str:
    return "unknown" if row["high"] is None else f"{row['low']:.2f} to {row['high']:.2f}"


def ranking_title(analysis: Analysis, ranking: Row) -> str:
    rivals = "Searches" if ranking["kind"] == "kernels" else "Queues"
    is_part = ranking["left_out"] and ranking["kind"] != "overall"
    return f"{rivals} on {'some of the ' if is_part else ''}{analysis.label(ranking['title'])}"
