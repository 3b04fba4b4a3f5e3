"""The analysis that the command hands over, and the names of what is in it."""

import re
import statistics
from collections.abc import Callable, Hashable, Iterable
from typing import Any, TypeVar

Row = dict[str, Any]
Series = dict[str, list[Row]]  # by rival
Key = TypeVar("Key", bound=Hashable)

UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff]")


def printable(value: Any) -> Any:
    """No SVG, Markdown or LaTeX can hold a control character, so each is spelled out."""
    if isinstance(value, str):
        return UNPRINTABLE.sub(
            lambda found: " " if found[0] in "\t\n\r" else repr(found[0])[1:-1], value
        )
    if isinstance(value, dict):
        return {printable(key): printable(item) for key, item in value.items()}
    return list(map(printable, value)) if isinstance(value, list) else value


class Analysis:
    def __init__(self, raw: Row) -> None:
        data = printable(raw)
        for row, raw_row in zip(data["benchmarks"], raw["benchmarks"], strict=True):
            row["path"] = raw_row.get("source", raw_row.get("maze"))
        self.context: Row = data["context"]
        self.benchmarks: list[Row] = sorted(
            data["benchmarks"], key=lambda row: row.get("family_index", 0)
        )
        self.not_measured: list[Row] = data["not_measured"]
        self.rankings: list[Row] = sorted(
            data["rankings"], key=lambda ranking: ranking["kind"] != "overall"
        )
        self.points: list[Row] = data["points"]  # a ranking for each workload by itself
        self.comparison: Row | None = data.get("comparison")
        self.history: list[Row] = data["history"]
        self.renames: dict[str, str] = data["renames"]
        self.solve_flags: list[str] = data["solve_flags"]
        self.width: float | None = data["width"]  # in inches
        self.processes: int = data["processes"]
        everything = [*self.benchmarks, *self.not_measured]
        shown = {row["machine"] for row in everything}
        self.runs: dict[int, Row] = {  # those that any benchmark here comes from
            index: run for index, run in enumerate(self.context["machines"]) if index in shown
        }
        users = (
            row[kind]
            for row in everything
            for kind in ("queue", "kernel")
            if f"{kind}_file_checksum" in row
        )
        # The rivals that the reader cares about most.
        self.own: list[str] = list(dict.fromkeys(filter(None, [data.get("baseline"), *users])))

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

    def examples(self, *stages: str) -> list[Row]:
        """For exhibits of one maze: the last point of each sweep, and only first seeds."""
        rows = self.stage(*stages)
        last = {row["sweep"]: row["instance_of"] for row in rows if "sweep" in row}
        return first_seeds(
            row for row in rows if "sweep" not in row or row["instance_of"] == last[row["sweep"]]
        )


def grouped(rows: Iterable[Row], key: Callable[[Row], Key]) -> dict[Key, list[Row]]:
    groups: dict[Key, list[Row]] = {}
    for row in rows:
        groups.setdefault(key(row), []).append(row)
    return groups


def first_seeds(rows: Iterable[Row]) -> list[Row]:
    seeds: dict[str, int | None] = {}
    return [
        row
        for row in rows
        if seeds.setdefault(row["instance_of"], row.get("seed")) == row.get("seed")
    ]


def pooled_time(seeds: list[Row]) -> float:
    return statistics.geometric_mean(row["median"] for row in seeds)


def search_name(row: Row) -> str:
    queue = "" if row.get("queue", "none") == "none" else "/" + row["queue"]
    threads = f"/threads:{row['threads']}" * (row["threads"] > 1)
    return f"{row['kernel']}{queue}{threads}{row.get('kernel_options', '')}"


def kernel_name(row: Row) -> str:
    return search_name(row | {"queue": "none"})


def stage_name(row: Row) -> str:
    """Of a stage that comes before the search."""
    parts = (row["stage"], row.get("graph"), row.get("kernel"))
    threads = f"/threads:{row['threads']}" * (row["threads"] > 1)
    return "/".join(filter(None, parts)) + threads + str(row.get("kernel_options", ""))


def maze_name(row: Row, with_seed: bool = True) -> str:
    return f"{row['maze' if with_seed else 'instance_of']}{row.get('maze_options', '')}"


def workload_name(row: Row) -> str:
    """What a queue was timed on."""
    if row["stage"] == "queue":
        return str(row["workload"])
    return f"{maze_name(row)}/{row['graph']}/{kernel_name(row)}"


def rivalries(rows: list[Row]) -> dict[str, Series]:
    """The rows that belong in one figure, under what is to follow their subject in its title."""
    stages = grouped(rows, lambda row: row["stage"] if row["stage"] in ("search", "queue") else "")
    queues = grouped(stages.get("queue", []), lambda row: str(row["queue"]))
    found = {"": {name: rows for name, rows in queues.items() if name != "floor"}}
    for where, searches in grouped(
        stages.get("search", []), lambda row: f"{row.get('maze_options', '')}, {row['graph']} graph"
    ).items():
        rivals, kernels = grouped(searches, search_name), grouped(searches, kernel_name)
        if len(rivals) == len(kernels) or 1 < len(kernels) < len(rivals) <= 8:
            found[where] = rivals
            continue
        for kernel, same in kernels.items():
            found[f"{where}, {kernel}"] = grouped(same, lambda row: str(row["queue"]))
    found[", before the search"] = grouped(stages.get("", []), stage_name)
    return {title: series for title, series in found.items() if series}


def is_entry_of(name: str, rival: str) -> bool:
    """A kernel's name stands for it on any queue and threads."""
    return name == rival or name.startswith(rival + "/")


def ranking_title(analysis: Analysis, ranking: Row) -> str:
    rivals = "Searches" if ranking["kind"] == "kernels" else "Queues"
    is_part = ranking["left_out"] and ranking["kind"] != "overall"
    return f"{rivals} on {'some of the ' if is_part else ''}{analysis.label(ranking['title'])}"


def tied_with(analysis: Analysis, ranking: Row, entry: Row) -> list[str]:
    return [
        analysis.label(other["name"])
        for other in ranking["entries"]
        if other is not entry and other["rank"] == entry["rank"]
    ]


def excess_length(entry: Row) -> str:
    """How much longer than the shortest its paths are, or nothing."""
    excess = (entry["length_over_shortest"] or 1) - 1
    return f"{excess:.{0 if excess > 0.05 else 1}%}" * (excess >= 0.0005)
