#!/usr/bin/python3
"""scale.py MAZEBENCH [SIDE]: how time per pixel and memory change from 15000 pixels to SIDE.

Each cell is a whole process at SIDE, which is 48000 unless told: its time, its time per pixel over
that at 15000, and its resident peak.
"""

import os
import sys
import tempfile
import time

from sweep import print_table

USUAL_SIDE = 15000
SOLVING = ("", "--kernel dijkstra")  # with no graph, and on the junction graph


def measure(*words: str) -> tuple[float, int]:
    """Seconds and bytes, of the quicker of two runs."""
    runs = []
    for _ in range(2):
        quiet = (os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)
        began = time.perf_counter()
        process = os.posix_spawnp(words[0], words, os.environ, file_actions=[quiet])
        _, status, usage = os.wait4(process, 0)
        if status != 0:
            sys.exit(f"{' '.join(words)} failed")
        runs.append((time.perf_counter() - began, 1024 * usage.ru_maxrss))
    return min(runs)


def measure_maze(program: str, flags: list[str], side: int) -> list[tuple[float, int]]:
    with tempfile.NamedTemporaryFile(suffix=".png") as maze:
        solve = [program, "solve", maze.name]
        generating = measure(program, "gen", *flags, f"--size={side}", "-o", maze.name)
        return [generating, *(measure(*solve, *how.split()) for how in SOLVING)]


def main() -> None:
    program, side = sys.argv[1], int(sys.argv[2]) if len(sys.argv) > 2 else 48000
    rows = []
    for algo in ("backtracker", "kruskal", "wilson", "eller"):
        flags = [f"--algo={algo}", "--braid=0.1"]
        usual, large = (measure_maze(program, flags, each) for each in (USUAL_SIDE, side))
        growth = (side / USUAL_SIDE) ** 2
        cells = [
            f"{seconds:.1f} s, {seconds / base / growth:.1f}x, {peak / 1e9:.2f} GB"
            for (base, _), (seconds, peak) in zip(usual, large, strict=True)
        ]
        rows.append([algo, *cells])
    print_table(["maze", "`gen`", *(f"`solve {how}".strip() + "`" for how in SOLVING)], rows)


if __name__ == "__main__":
    main()
