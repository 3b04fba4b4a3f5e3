"""Pictures of the mazes, which the command itself draws."""

import json
import os
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass

from model import Analysis, Row, grouped, kernel_name
from processes import die_with_parent

MOST_MAZES = 12
HUGE_NODES = 2_000_000


@dataclass
class Picture:
    FORMATS = ("png",)

    name: str
    caption: str
    command: list[str]
    maze_checksum: str

    def render(self) -> dict[str, bytes]:
        """Nothing, unless the maze that now has the name is the one that was measured."""
        reading, writing = os.pipe()
        with (
            open(reading, "rb") as pipe,
            subprocess.Popen(
                [*self.command[:2], "--json", f"--output=/dev/fd/{writing}", *self.command[2:]],
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                pass_fds=[writing],
                preexec_fn=die_with_parent,
            ) as solver,
        ):
            os.close(writing)
            picture = pipe.read()
            answer = json.loads(solver.communicate()[0] or "{}")
        is_same = answer.get("maze_checksum") == self.maze_checksum
        return {f"{self.name}.png": picture} if is_same else {}


def picture_of(
    analysis: Analysis, name: str, caption: str, program: str, row: Row, *flags: str
) -> Picture:
    """With the first query that was timed."""
    options = row.get("maze_options", "") + (row.get("kernel_options", "") if flags else "")
    kept = [
        f"--{option.replace(':', '=', 1)}"
        for option in options.split("/")
        if option.split(":")[0] in analysis.solve_flags
    ]
    ends = [
        f"--{end}={row[f'{end}_x']},{row[f'{end}_y']}"
        for end in ("start", "goal")
        if f"{end}_x" in row
    ]
    source = row["path"]
    source = "./-" if source == "-" else source  # which solve would take for standard input
    command = [program, "solve", "--fit=410", *kept, *ends, *flags, "--", source]
    if ends:
        caption += ", from {start_x},{start_y} to {goal_x},{goal_y}".format(**row)
    if row.get("queries", 1) > 1:
        caption += f", the first of {row['queries']} queries"
    return Picture(name, caption, command, row.get("maze_checksum", ""))


def has_bitmap(row: Row) -> bool:
    return "start_x" in row or row.get("family") in ("mazes", "weighted mazes")


def is_ours(row: Row) -> bool:
    """A results file must never make a report compile or run someone's code."""
    return "peer_of" not in row and "kernel_file_checksum" not in row


def thumbnails(analysis: Analysis, program: str) -> Iterator[Picture]:
    rows = filter(has_bitmap, analysis.examples("search", "gen", "decode", "build"))
    for same in list(grouped(rows, lambda row: str(row["maze"])).values())[:MOST_MAZES]:
        row = next((row for row in same if "start_x" in row), same[0])
        yield picture_of(analysis, "maze", analysis.label(row["maze"]), program, row)


def explored_pictures(analysis: Analysis, program: str) -> Iterator[Picture]:
    """Each kernel on the last two mazes that had several, or on the last one if it is huge."""
    searches = [row for row in analysis.examples("search") if has_bitmap(row) and is_ours(row)]
    compared = [
        rows
        for rows in grouped(searches, lambda row: (row["maze"], row["graph"])).values()
        if len({row["kernel"] for row in rows}) > 1
    ]
    for rows in compared[-1 if compared and compared[-1][0]["nodes"] > HUGE_NODES else -2 :]:
        for row, *_ in grouped(
            rows, lambda row: (row["kernel"], row.get("kernel_options"))
        ).values():
            search = kernel_name(row | {"threads": 1})
            caption = f"{analysis.label(search)} on {analysis.label(row['maze'])}"
            flags = "--explored", f"--kernel={row['kernel']}", f"--graph={row['graph']}"
            yield picture_of(analysis, "explored", caption, program, row, *flags)
