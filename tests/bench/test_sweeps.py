import csv
import resource
from pathlib import Path

import pytest


def subjects(mazebench, *flags):
    names = mazebench("run", *flags, "--benchmark_list_tests").stdout.split()
    return list(dict.fromkeys(name.split("/")[1] for name in names))


@pytest.mark.parametrize(
    ("typed", "points"),
    [
        ("size=1000..1000000x10", [f"size={10**power}" for power in (3, 4, 5, 6)]),
        ("size=10..50x2", ["size=10", "size=20", "size=40"]),
        ("size=1..4x1.2/9", ["size=1", "size=2", "size=3", "size=4", "size=9"]),
        ("size=5/7,seed=2..3", [f"size={n},seed={seed}" for n in (5, 7) for seed in (2, 3)]),
    ],
)
def test_a_key_takes_a_list_or_a_range(mazebench, typed, points):
    assert subjects(mazebench, f"--trace=hold:{typed}") == [f"hold:{point}" for point in points]


def test_a_suite_sweeps_a_spec(mazebench):
    Path("my.suite").write_text("maze eller:cells=5/5x7, braid=0/0.01..1x10\n")
    assert subjects(mazebench, "--suite=my.suite") == [
        f"eller:size={size}{braid},seed=1"
        for size in ("11", "11x15")
        for braid in ("", ",braid=0.01", ",braid=0.1", ",braid=1")
    ]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("size=11..101", "needs a factor"),
        ("braid=0..1x2", "start of a geometric range"),
        ("size=101..11x2", "end of the range"),
        ("size=11..101x1", "factor"),
        ("braid=0/2", "braid"),
        ("size=11..99999x1.01,weights=1..99999x1.01", "10000 points"),
    ],
)
def test_a_bad_sweep_is_refused(mazebench, typed, message):
    assert message in mazebench.refusal("run", f"--maze=eller:{typed}")


def test_each_key_is_a_field_and_a_sweep_has_one_ranking(mazebench):
    flags = "--maze=eller:size=21/41,braid=0/0.5", "--trace=hold:size=9", "--queue=binary"
    results = mazebench.run(*flags)
    keys = "size", "cells", "braid", "seed", "weights"
    mazes = {tuple(row[key] for key in keys) for row in results["benchmarks"] if "maze" in row}
    assert mazes == {(size, size // 2, braid, 1, 1) for size in (21, 41) for braid in (0, 0.5)}
    assert {(r["size"], r["seed"]) for r in results["benchmarks"] if "workload" in r} == {(9, 1)}
    (ranking,) = results["rankings"]
    assert len(ranking["pooled"]) == 4

    mazebench("run", *flags, "--benchmark_dry_run", "--weights=7", "--benchmark_out=x.csv")
    sheet = csv.DictReader(Path("x.csv").read_text().splitlines())
    rows = [row for row in sheet if row["stage"] == "search"]
    assert {(row["braid"], row["weights"]) for row in rows} == {("0", "7"), ("0.5", "7")}


def test_listing_needs_no_memory(mazebench):
    mazebench("gen", "--algo=eller", "--size=40001", "-o", "big.png")
    Path("big.gr").write_text("p sp 900000000 1\na 1 2 3\n")
    flags = "--maze=eller:size=100001", "--maze=big.png", "--trace=hold:size=500000000"

    def limit():
        resource.setrlimit(resource.RLIMIT_DATA, (150 << 20, 150 << 20))

    for flag in flags:
        assert "of memory" in mazebench.refusal("run", flag, preexec_fn=limit)
    listed = mazebench("run", *flags, "--benchmark_list_tests", preexec_fn=limit).stdout
    assert listed == mazebench("run", *flags, "--benchmark_list_tests").stdout
    assert "search/big.png/junction/dijkstra" in listed
    graph = mazebench("run", "--maze=big.gr", "--benchmark_list_tests", preexec_fn=limit).stdout
    assert "search/big.gr/grid/dijkstra" in graph
