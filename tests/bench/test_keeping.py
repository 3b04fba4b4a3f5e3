"""Nothing of the user's is lost, and no two inputs are taken for one."""

import json
import signal
import subprocess
from pathlib import Path

import pytest
from conftest import wait_until

TINY = ("--maze=eller:size=21", "--stage=search", "--kernel=dijkstra")


def listing():
    return sorted(path.name for path in Path().iterdir())


def test_two_runs_cannot_share_a_results_file(mazebench):
    slow = [mazebench.program, "run", *TINY, "--benchmark_min_warmup_time=60", "-o", "out.json"]
    with subprocess.Popen(slow, stdout=subprocess.DEVNULL) as first:
        try:
            wait_until(lambda: Path("out.json").exists() and Path("out.json").stat().st_size > 0)
            for flags in ([], ["--resume"]):
                assert "another run" in mazebench.refusal("run", *TINY, "-o", "out.json", *flags)
        finally:
            first.kill()
    assert listing() == ["out.json"]
    assert mazebench.run(*TINY)["benchmarks"]


def test_results_are_written_through_a_link(mazebench):
    Path("store").mkdir()
    Path("out.json").symlink_to("store/real.json")
    first, second = mazebench.run(*TINY), mazebench.run(*TINY)
    assert Path("out.json").is_symlink() and listing() == ["out.json", "store"]
    assert json.loads(Path("store/real.json").read_text()) == second
    assert json.loads(Path("store/real.json.1.bak").read_text()) == first


@pytest.mark.parametrize("has_graph", [False, True])
def test_convert_keeps_coordinates_that_are_not_its_own(mazebench, has_graph):
    Path("m.co").write_text("p aux sp co 1\nv 1 5 5\n")
    if has_graph:
        Path("m.gr").write_text("p sp 1 0\n")
    before = [path.read_bytes() for path in sorted(Path().iterdir())]
    assert "m.co would be replaced" in mazebench.refusal("convert", "eller:size=9", "-o", "m.gr")
    assert [path.read_bytes() for path in sorted(Path().iterdir())] == before


def test_outputs_replace_neither_each_other_nor_coordinates(mazebench):
    mazebench("convert", "eller:size=9", "-o", "m.gr")
    assert "is the input" in mazebench.refusal(
        "trace", "m.gr", "--start=1", "--goal=2", "-o", "m.co"
    )
    assert "a file each" in mazebench.refusal(
        "solve", "eller:size=9", "-o", "a.png", "--steps=./a.png"
    )


def test_an_interrupted_convert_leaves_nothing(mazebench):
    command = [mazebench.program, "convert", "eller:size=3001", "--graph=grid", "-o", "m.gr"]
    with subprocess.Popen(command) as process:
        wait_until(lambda: len(listing()) == 2)
        process.send_signal(signal.SIGINT)
    assert listing() == [] or (process.returncode == 0 and listing() == ["m.co", "m.gr"])


INPUTS = {
    "the maze m.txt": ("m.txt", "#S.#", "#S##"),
    "the queries or coordinates of m.txt": ("m.txt", "#S.#", "#.S#"),
    "the trace t.pq": ("t.pq", "ins 5", "ins 6"),
    "the queue heap": ("tuning.h", "64", "32"),
}


@pytest.mark.parametrize("changed", INPUTS)
def test_inputs_are_known_by_their_content(mazebench, changed):
    Path("m.txt").write_text("####\n#S.#\n#..#\n#.G#\n####\n")
    Path("t.pq").write_text("pqh 2 2\nins 5 1\nins 3 2\ndmn\n")
    Path("tuning.h").write_text("#define SPARE 64\n")
    queue = mazebench.heap(
        "heap.c", ("struct Queue {", '#include "tuning.h"\nstruct Queue {'), ("+ 64", "+ SPARE")
    )
    flags = ("--maze=m.txt", "--trace=t.pq", "--stage=search", "--kernel=dijkstra", queue)
    old = mazebench.run(*flags, "--queue=binary", out="old.json")
    assert (
        mazebench.run(*flags, "--queue=binary", "--resume", out="old.json")["benchmarks"]
        == old["benchmarks"]
    )

    file, before, after = INPUTS[changed]
    Path(file).write_text(Path(file).read_text().replace(before, after))
    resumed = mazebench("run", *flags, "--queue=binary", "--resume", "-o", "old.json", status=2)
    assert f"{changed} had other content" in resumed.stderr
    mazebench.run(*flags, "--queue=binary", out="new.json")
    is_heap = file == "tuning.h"
    assert changed in mazebench.refusal("merge", "old.json", "new.json", "-o", "both")
    history = mazebench("report", "old.json", "new.json", "-o", "both", status=2 * (not is_heap))
    assert (changed in history.stderr) != is_heap
    compared = mazebench(
        "compare", "old.json", "new.json", "--threshold=9999%", status=int(not is_heap)
    )
    assert ("not compared, as the runs differ" in compared.stdout) != is_heap


def test_results_without_checksums_open_whole_with_a_note(mazebench):
    stored = Path(__file__).parent / "stored/version-1.json"
    assert "lacks checksums" in mazebench("compare", stored, stored).stderr
    mazebench("merge", stored, "-o", "again.json")
    before, after = (json.loads(Path(path).read_text()) for path in (stored, "again.json"))
    for old, new in zip(before["benchmarks"], after["benchmarks"], strict=True):
        assert {key: new[key] for key in old} == pytest.approx(old, rel=1e-6)
    mazebench("report", stored, "-o", "report")
    assert Path("report/maze-1.png").exists()


@pytest.mark.parametrize(
    ("line", "flag", "suffix"),
    [
        ("seed 7", "--seed=1", "/query-seed:7"),
        ("invert", "--invert=false", "/invert:true"),
        ("heuristic zero", "--heuristic=default", "/heuristic:zero"),
    ],
)
def test_a_flag_at_its_default_still_overrides_a_suite(mazebench, line, flag, suffix):
    mazebench("gen", "--size=21", "-o", "m.png")
    Path("s").write_text(f"maze m.png\nqueries 3\nstage search\nkernel astar\n{line}\n")
    listed = ("run", "--suite=./s", "--benchmark_list_tests")
    assert suffix in mazebench(*listed).stdout and suffix not in mazebench(*listed, flag).stdout
