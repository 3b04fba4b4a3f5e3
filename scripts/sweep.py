#!/usr/bin/python3
"""sweep.py MAZEBENCH [SIDE...]: times each command as a whole process, and prints a Markdown table.

Beside each time is its ratio to a floor: the time to start the command, plus the time for libpng
to decode that maze (D), plus the time to copy the bytes that the command reads and writes.
"""

import json
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

COMMANDS = [
    *(
        f"gen --algo {algo} --size SIDE --seed 9 -o out.png"
        for algo in ("eller", "backtracker", "kruskal", "wilson")
    ),
    "gen --algo eller --size SIDE --seed 9 --braid 1 -o out.png",
    *(f"convert maze.png -o maze.{ending}" for ending in ("pbm", "txt", "map", "gr")),
    *(f"solve maze.{ending}" for ending in ("png", "pbm", "txt", "map")),
    "solve maze.gr ENDS",
    "solve maze.png --weights 1000",
    "solve maze.png --moves 8",
    "solve maze.png --graph corner",
    *(
        f"solve maze.png --kernel {kernel}"
        for kernel in (
            "astar",
            "bidirectional",
            "delta-stepping",
            "greedy",
            "dfs",
            "wall-follower",
            "bfs",
            "bidirectional-bfs",
        )
    ),
    "solve maze.png -o out.png",
    "solve maze.png --explored -o out.png",
    "trace maze.png -o out.trace",
]


def timed(command: list[str], folder: Path) -> tuple[float, str]:
    """The best of three, and what was printed."""
    best = float("inf")
    for _ in range(3):
        began = time.perf_counter()
        output = subprocess.run(
            command, cwd=folder, check=True, capture_output=True, text=True
        ).stdout
        best = min(best, time.perf_counter() - began)
    return best, output


def sweep(program: str, side: str, folder: Path) -> list[str]:
    spec = f"backtracker:size={side},braid=0.3,seed=9"
    subprocess.run([program, "convert", spec, "-o", "maze.png"], cwd=folder, check=True)
    decode = [
        program,
        "run",
        "--maze",
        spec,
        "--stage=decode",
        "--time-each=0.1",
        "--benchmark_out=d.json",
    ]
    subprocess.run(decode, cwd=folder, check=True, capture_output=True)
    rows = json.loads((folder / "d.json").read_text())["benchmarks"]
    base = (
        timed([program, "--version"], folder)[0]
        + next(row["real_time"] for row in rows if row.get("aggregate_name") == "median") / 1e9
    )
    cells, ends = [], ""
    for command in COMMANDS:
        words = shlex.split(command.replace("SIDE", side).replace("ENDS", ends))
        seconds, output = timed([program, *words], folder)
        ends = output.split("; ")[1] if command.endswith(".gr") else ends
        files = [word for word in words if (folder / word).is_file()] + ["maze.co"] * (
            "maze.gr" in words
        )
        began = time.perf_counter()
        for file in files:
            shutil.copyfile(folder / file, folder / "copy")
        cells.append(
            f"{1000 * seconds:.0f} ms ({seconds / (base + time.perf_counter() - began):.1f}x)"
        )
    return cells


def main() -> None:
    program = str(Path(shutil.which(sys.argv[1]) or sys.argv[1]).resolve())
    sides = sys.argv[2:] or ["101", "2001", "15000"]
    with tempfile.TemporaryDirectory() as folder:
        columns = [sweep(program, side, Path(folder)) for side in sides]
    print("| command | " + " | ".join(f"{side} pixels" for side in sides) + " |")
    print("| --- |" + " ---: |" * len(sides))
    for command, *cells in zip(COMMANDS, *columns, strict=True):
        print(
            f"| `{command.replace(' --size SIDE --seed 9', '').replace(' ENDS', '')}` | "
            + " | ".join(cells)
            + " |"
        )


if __name__ == "__main__":
    main()
