#!/usr/bin/python3
"""sweep.py MAZEBENCH [SIDE...]: times each command as a whole process, and prints Markdown tables.

Beside each time is its ratio to a floor: the time to start the command, to decode its input with a
library, and to copy the files that it reads and writes. See results/reference/sweep.md.
"""

import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from PIL import Image, ImageDraw, ImageOps

EXAMPLES = Path(__file__).resolve().parent.parent / "data/examples"
GRAPHS = ("grid", "corner", "junction")
PICTURES = {"grey.png": "L", "rgb.png": "RGB", "maze.bmp": "L", "maze.gif": "P", "maze.jpg": "L"}
MAZE_COMMANDS = [
    *(f"gen --algo {algo} -o out.png" for algo in ("eller", "backtracker", "kruskal", "wilson")),
    "gen --algo eller --braid 1 -o out.png",
    *(f"convert maze.png -o maze.{ending}" for ending in ("pbm", "txt", "map", "gr")),
    *(f"solve maze.{ending}" for ending in ("png", "pbm", "txt", "map", "gr")),
    *(f"solve {name}" for name in PICTURES),
    "solve maze.png --weights 1000",
    "solve maze.png --moves 8",
    "solve maze.png --queries 1000",
    "solve captioned.png",
    "solve rooms.png",
    "solve rooms.png --moves 8",
    "solve maze.png -o out.png",
    "solve maze.png --fit 1000 -o out.png",
    "solve maze.png --explored -o out.png",
    "solve rgb.png -o out.png",
    "trace maze.png -o out.trace",
    "trace maze.png -o out.pq",
]
ON_THE_BITMAP = ("wavefront", "cell-bfs", "cell-near-far", "jump-points")
WITH_AN_INDEX = ("landmarks", "hierarchy", "subgoals")  # which one query never pays for
ONCE = "--benchmark_repetitions=1 --benchmark_min_time=1x"


@dataclass
class Timing:
    seconds: float
    floor: float

    @property
    def ratio(self) -> str:
        ratio = self.seconds / self.floor
        return f"{ratio:.{1 if ratio < 10 else 0}f}"

    def __str__(self) -> str:
        return f"{1000 * self.seconds:.0f} ms ({self.ratio}x)"


def best_time(action: Callable[[], object]) -> float:
    """Of three tries, or of as many as start within two seconds."""
    times: list[float] = []
    while len(times) < 3 and sum(times) < 2:
        began = time.perf_counter()
        action()
        times.append(time.perf_counter() - began)
    return min(times)


def run(*words: str) -> str:
    """Status 1 is an answer too: a search with a budget may give up."""
    done = subprocess.run(words, capture_output=True, text=True, check=False)
    if done.returncode not in (0, 1):
        sys.exit(f"{' '.join(words)}: {done.stderr}")
    return done.stdout


def time_process(*words: str) -> float:
    return best_time(lambda: run(*words))


def time_copying(words: Iterable[str]) -> float:
    files = [word for word in words if Path(word).is_file()]
    return best_time(lambda: [shutil.copyfile(file, "copy") for file in files])


def time_decoding(picture: str) -> float:
    return best_time(lambda: Image.open(picture).load())


def print_table(heading: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    for row in (heading, ["---"] + ["---:"] * (len(heading) - 1), *rows):
        print("| " + " | ".join(map(str, row)) + " |")
    print(flush=True)


def make_rooms(program: str, side: int) -> None:
    """A maze whose corridors are eight pixels wide."""
    run(program, "convert", f"wilson:size={side // 8},braid=0.5,seed=9", "-o", "rooms.png")
    Image.open("rooms.png").resize((side, side), Image.NEAREST).save("rooms.png")


class MazeSweep:
    """The commands on one size of maze, whose files are made in the working folder."""

    def __init__(self, program: str, side: str) -> None:
        self.program, self.side = program, side
        spec = f"backtracker:size={side},braid=0.3,seed=9"
        run(program, "convert", spec, "-o", "maze.png")
        make_rooms(program, int(side))
        captioned = ImageOps.expand(Image.open("maze.png"), 30, 1)
        ImageDraw.Draw(captioned).text((5, 5), "a maze", 0)
        captioned.save("captioned.png", compress_level=1)
        for name, mode in PICTURES.items():
            Image.open("maze.png").convert(mode).save(name, quality=95, compress_level=1)
        run(program, "run", "--maze", spec, "--stage=decode", "--time-each=0.1", "-o", "d.json")
        rows = json.loads(Path("d.json").read_text())["benchmarks"]
        median = next(row for row in rows if row.get("aggregate_name") == "median")
        self.decoding = median["real_time"] / 1e9
        self.starting = time_process(program, "--version")
        self.graph_ends = run(program, "convert", "maze.png", "-o", "maze.gr").split()[-4:]

    def time(self, command: str) -> Timing:
        words = command.split()
        if words[0] == "gen":
            words += ["--size", self.side, "--seed", "9"]
        if words[1] == "maze.gr":
            words += self.graph_ends
        seconds = time_process(self.program, *words)
        decoding = time_decoding(words[1]) if words[1] in PICTURES else self.decoding
        if words[0] == "solve" and "out.png" in words:
            decoding += time_decoding("out.png")
        copying = time_copying(words + ["maze.co"] * ("maze.gr" in words))
        return Timing(seconds, self.starting + decoding + copying)


def sweep_mazes(program: str, sides: Sequence[str]) -> None:
    listed = json.loads(run(program, "list", "--json"))["kernels"]
    kernels = [kernel["name"] for kernel in listed if not kernel["peer"]]
    kernels = [kernel for kernel in kernels if kernel not in WITH_AN_INDEX]
    searches = {
        (kernel, graph): f"solve maze.png --kernel {kernel} --graph {graph}"
        for kernel in kernels
        for graph in (["grid"] if kernel in ON_THE_BITMAP else GRAPHS)
    }
    columns = []
    for side in sides:
        sweep = MazeSweep(program, side)
        columns.append({line: sweep.time(line) for line in [*MAZE_COMMANDS, *searches.values()]})
    print_table(
        ["command", *(f"{side} pixels" for side in sides)],
        ([f"`{line}`", *(column[line] for column in columns)] for line in MAZE_COMMANDS),
    )

    def ratios(kernel: str, graph: str) -> str:
        line = searches.get((kernel, graph))
        return ", ".join(column[line].ratio for column in columns) if line else ""

    print_table(
        ["`solve maze.png --kernel`", *GRAPHS],
        ([f"`{kernel}`", *(ratios(kernel, graph) for graph in GRAPHS)] for kernel in kernels),
    )


def time_scenario(program: str, side: int) -> Timing:
    """Fifty queries, beside Boost's A* in the same command."""
    make_rooms(program, side)
    run(program, "convert", "rooms.png", "-o", "rooms.map")
    rows = Path("rooms.map").read_text().splitlines()[4:]
    places = [(x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell == "."]
    lines = ["version 1"]
    for (x, y), (to_x, to_y) in pairwise(random.Random(9).sample(places, 51)):
        ends = f"--start={x},{y}", f"--goal={to_x},{to_y}"
        answer = json.loads(run(program, "solve", "rooms.map", "--moves=8", "--json", *ends))
        lines.append(f"0 rooms.map {side} {side} {x} {y} {to_x} {to_y} {answer['length']:.8f}")
    Path("rooms.scen").write_text("\n".join(lines))
    command = f"run --scen rooms.scen --stage=search {ONCE} -o out.json".split()
    ours, theirs = (
        time_process(program, *command, "--kernel", kernel) for kernel in ("astar", "boost-astar")
    )
    return Timing(ours, theirs)


def time_results_commands(program: str, seeds: int) -> list[Timing]:
    """Beside a Python process that only loads the same files, and for the report, matplotlib."""
    flags = (
        f"--stage=search --kernel=dijkstra --queue=all --benchmark_repetitions=5 {ONCE.split()[1]}"
    )
    for name in ("old.json", "new.json"):
        run(program, "run", f"--maze=eller:size=21,seed=1..{seeds}", *flags.split(), "-o", name)
    timings = []
    for command, needs in (
        ("compare old.json new.json", "json"),
        ("merge new.json -o out.json", "json"),
        ("report new.json -o report", "json, matplotlib.pyplot"),
    ):
        files = [word for word in command.split() if word.endswith(".json")]
        loading = f"import {needs}\nfor name in {files}: json.load(open(name))"
        seconds = time_process(program, *command.split())
        timings.append(Timing(seconds, time_process(sys.executable, "-c", loading)))
    return timings


def time_heap(program: str, example: str, compiler: str) -> Timing:
    """Compiling and checking a heap, with no cache, beside compiling its file alone."""
    source = str(EXAMPLES / example)

    def first_run() -> None:
        shutil.rmtree("cache", ignore_errors=True)
        run(program, "run", "--trace=hold:size=10", "--queue", source, *ONCE.split(), "-oout.json")

    header = EXAMPLES.parent.parent / "include"
    alone = f"-O3 -fkeep-static-functions -I{header} -c -o heap.o".split()
    return Timing(best_time(first_run), time_process(compiler, *alone, source))


def sweep_the_rest(program: str) -> None:
    rows: list[Sequence[object]] = []
    for side in (101, 1001):
        rows.append([f"`run --scen`, {side} pixels", time_scenario(program, side)])
    for seeds in (1, 200):
        timings = time_results_commands(program, seeds)
        count = len(
            {row["run_name"] for row in json.loads(Path("new.json").read_text())["benchmarks"]}
        )
        for name, timing in zip(("compare", "merge", "report"), timings, strict=True):
            rows.append([f"`{name}`, {count} benchmarks", timing])
    for example, compiler in (("example_heap.c", "cc"), ("example_heap.cpp", "c++")):
        rows.append([f"`run --queue {example}`, first time", time_heap(program, example, compiler)])
    print_table(["command", "time"], rows)


def main() -> None:
    program = str(Path(shutil.which(sys.argv[1]) or sys.argv[1]).resolve())
    Image.MAX_IMAGE_PIXELS = None
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["XDG_CACHE_HOME"] = f"{folder}/cache"
        sweep_mazes(program, sys.argv[2:] or ["101", "2001", "15000"])
        sweep_the_rest(program)


if __name__ == "__main__":
    main()
