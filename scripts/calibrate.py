#!/usr/bin/python3
"""calibrate.py MAZEBENCH [TRIALS [RUNS]]: whether the statistics mean what they say.

Each trial is a fresh run, with default settings, of one heap under two names and of a copy that
is made 10% slower. Then the first-look suite is run again and again, and each interval is held
against the median ratio of the other runs.
"""

import json
import math
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

EXAMPLE = Path(__file__).resolve().parent.parent / "data/examples/example_heap.c"

# Each time that it is emptied, it spins for a share, EXTRA, of the time that it has just taken.
SLOWED = f"""
#include <time.h>
#define queue_create plain_create
#define queue_pop plain_pop
#include "{EXAMPLE}"
#undef queue_create
#undef queue_pop

static double born;

static double now(void) {{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + 1e-9 * time.tv_nsec;
}}

static Queue *queue_create(size_t id_count) {{
    born = now();
    return plain_create(id_count);
}}

static QueueEntry queue_pop(Queue *queue) {{
    if (__builtin_expect(queue->count == 1, 0)) {{
        double began = now();
        while (now() < began + EXTRA * (began - born))
            continue;
        born = now();
    }}
    return plain_pop(queue);
}}
"""


def run(program: str, folder: Path, output: str, *queues: str) -> dict[str, int]:
    """Returns each queue's rank."""
    flags = [f"--queue={folder}/slowed.c:{queue}" for queue in queues]
    command = [
        program,
        "run",
        "--trace=heapsort:size=10000",
        "--queue=binary",
        *flags,
        "--benchmark_filter=-/(binary|floor)$",
    ]
    subprocess.run(
        [*command, f"--benchmark_out={folder / output}"], check=True, capture_output=True
    )
    rankings = json.loads((folder / output).read_text())["rankings"]
    return {entry["name"]: entry["rank"] for ranking in rankings for entry in ranking["entries"]}


def is_changed(command: list[str]) -> bool:
    comparison = json.loads(subprocess.run(command, capture_output=True, check=False).stdout)
    return comparison["benchmarks"][0]["verdict"] in ("slower", "faster")


def differs(program: str, folder: Path, old: str, new: str) -> bool:
    return is_changed([program, "compare", "--json", str(folder / old), str(folder / new)])


def gate_differs(program: str, folder: Path, old: str, new: str) -> bool:
    command = [
        *(program, "run", "--trace=heapsort:size=10000", "--benchmark_format=json"),
        *(f"--queue={folder}/slowed.c:{new}", f"--against={folder}/slowed.c:{old}"),
        "--benchmark_out=/dev/null",
    ]
    return is_changed(command)


def count_alarms(program: str, trials: int) -> None:
    same, twin, slow = "name=a,-DEXTRA=0.0", "name=b,-DEXTRA=0.00", "name=b,-DEXTRA=0.1"
    counts = [0] * 6
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "slowed.c").write_text(SLOWED)
        for _ in range(trials):
            twins, rivals = (
                run(program, folder, "1.json", same, twin),
                run(program, folder, "2.json", same, slow),
            )
            run(program, folder, "3.json", twin)
            run(program, folder, "4.json", twin)
            run(program, folder, "5.json", slow)
            outcomes = (
                twins["a"] != twins["b"],
                rivals["a"] < rivals["b"],
                differs(program, folder, "3.json", "4.json"),
                differs(program, folder, "4.json", "5.json"),
                gate_differs(program, folder, same, twin),
                gate_differs(program, folder, same, slow),
            )
            counts = [count + outcome for count, outcome in zip(counts, outcomes, strict=True)]
    ways = "in one run", "by compare", "by --against"
    for way, fooled, caught in zip(ways, counts[::2], counts[1::2], strict=True):
        print(f"{way}, of {trials}: the same heap differed {fooled}, 10% slower caught {caught}")


def report_coverage(runs: list[list[dict[str, Any]]]) -> None:
    """Takes each run's rankings."""
    times = [
        {
            (ranking["title"], entry["name"]): entry["time"]
            for ranking in rankings
            for entry in ranking["entries"]
        }
        for rankings in runs
    ]
    held, margins = 0, []
    for index, rankings in enumerate(runs):
        for ranking in rankings:
            title, baseline = ranking["title"], ranking["baseline"]
            for entry in (entry for entry in ranking["entries"] if entry["name"] != baseline):
                truth = statistics.median(
                    other[title, entry["name"]] / other[title, baseline]
                    for other in times[:index] + times[index + 1 :]
                )
                held += entry["low"] <= truth <= entry["high"]
                margins.append(math.sqrt(entry["high"] / entry["low"]) - 1)
    print(
        f"of {len(margins)} intervals in {len(runs)} runs, {held / len(margins):.1%} held the "
        f"others' median; the median interval is ±{statistics.median(margins):.1%}"
    )


def first_look(program: str) -> list[dict[str, Any]]:
    flags = f"--queue={EXAMPLE}", "--benchmark_format=json", "--benchmark_out=/dev/null"
    done = subprocess.run([program, "run", *flags], check=True, capture_output=True)
    return json.loads(done.stdout)["rankings"]


def main() -> None:
    program, *counts = sys.argv[1:]
    trials, runs = map(int, counts + ["30", "20"][len(counts) :])
    if trials > 0:
        count_alarms(program, trials)
    if runs > 1:
        report_coverage([first_look(program) for _ in range(runs)])


if __name__ == "__main__":
    main()
