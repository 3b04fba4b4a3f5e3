import csv
import json
import os
import signal
import subprocess
import time
from pathlib import Path

import pytest

SMALL = ("--maze=eller:size=101,braid=1", "--threads=1")
SEEDS = ("--maze=eller:size=41,seed=1..5", "--stage=search")


def names(results):
    return sorted({row["run_name"] for row in results["benchmarks"]})


def test_names_fields_and_memory(mazebench):
    results = mazebench.run(*SMALL, "--kernel=astar", "--heuristic=zero")
    maze = "eller:size=101,braid=1,seed=1"
    assert names(results) == [
        f"build/{maze}/junction/threads:1",
        f"gen/{maze}/threads:1",
        f"search/{maze}/junction/astar/radix/threads:1/heuristic:zero",
    ]
    row = next(row for row in results["benchmarks"] if row["stage"] == "search")
    assert row["length"] == mazebench.solve(maze)["length"]
    assert (
        row["max_bytes_used"] == row["graph_bytes"] + row["state_bytes"] + row["queue_peak_bytes"]
    )
    assert 20 * row["nodes"] <= row["graph_bytes"] <= 25 * row["nodes"]


def test_google_benchmark_flags_and_tools(mazebench):
    flags = (
        "run",
        *SMALL,
        "--benchmark_filter=dijkstra",
        "--benchmark_repetitions=3",
        "--benchmark_min_time=0.02s",
        "--benchmark_perf_counters=CYCLES",
    )
    rows = list(
        csv.DictReader(
            mazebench(
                *flags, "--benchmark_format=csv", "--benchmark_out=a.json"
            ).stdout.splitlines()
        )
    )
    assert [row["run_type"] for row in rows] == ["iteration"] * 3 + ["aggregate"] * 4
    assert all(int(row["iterations"]) * float(row["real_time"]) >= 2e7 for row in rows[:3])
    assert rows[0]["cycles"] == "unavailable" or float(rows[0]["cycles"]) > 0
    tool = [
        "/usr/bin/python3",
        "/usr/share/benchmark/compare.py",
        "--no-color",
        "benchmarks",
        "a.json",
        "a.json",
    ]
    assert (
        rows[0]["name"] in subprocess.run(tool, capture_output=True, text=True, check=True).stdout
    )


def test_intervals_are_across_instances(mazebench):
    assert mazebench.run(*SEEDS)["rankings"][0]["instances"] == 5
    assert mazebench.run(*SMALL, "--queries=7")["rankings"][0]["instances"] == 7
    assert json.loads(Path("out.json.1.bak").read_text())["rankings"][0]["instances"] == 5


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGINT])
def test_an_interrupted_run_resumes(mazebench, ending):
    flags = [
        "run",
        *SEEDS,
        "--benchmark_repetitions=2",
        "--benchmark_min_time=100x",
        "--benchmark_out=out.json",
    ]
    with subprocess.Popen([mazebench.program, *flags], stdout=subprocess.DEVNULL) as process:
        while process.poll() is None and not (
            Path("out.json").exists() and "run_name" in Path("out.json").read_text()
        ):
            time.sleep(0.01)
        process.send_signal(ending)
    partial = json.loads(Path("out.json").read_text())
    assert 0 < len(names(partial)) < 15
    assert "other benchmarks" in mazebench.refusal(*flags, "--resume", "--kernel=bfs")
    mazebench(*flags, "--resume")
    whole = json.loads(Path("out.json").read_text())
    assert len(whole["benchmarks"]) == 15 * 6 and all(
        row in whole["benchmarks"] for row in partial["benchmarks"]
    )


def test_shards_merge_to_the_whole(mazebench):
    for shard in range(3):
        mazebench.run(*SEEDS, f"--shard={shard}/3", out=f"{shard}.json")
    mazebench("merge", "0.json", "1.json", "2.json", "-o", "all.json")
    assert names(json.loads(Path("all.json").read_text())) == sorted(
        mazebench("run", *SEEDS, "--benchmark_list_tests").stdout.split()
    )
    message = mazebench("merge", "0.json", "0.json", "2.json", "-o", "part.json", status=1).stderr
    assert "0/3 is repeated" in message and "1/3 is missing" in message


def write_results(path, times, memory=1000, name="a"):
    rows = [
        {
            "run_name": name,
            "run_type": "iteration",
            "time_unit": "ns",
            "real_time": time,
            "max_bytes_used": memory,
        }
        for time in times
    ]
    Path(path).write_text(json.dumps({"context": {"format_version": 1}, "benchmarks": rows}))


@pytest.mark.parametrize(
    ("times", "options", "status", "word"),
    [
        ([100, 101] * 5, {}, 0, "unchanged"),
        ([130, 131] * 5, {}, 1, "slower"),
        ([70, 71] * 5, {}, 0, "faster"),
        ([60, 190, 120], {}, 0, "inconclusive"),
        ([100, 101] * 5, {"memory": 1100}, 1, "memory larger"),
        ([100, 101] * 5, {"name": "b"}, 1, "share no"),
    ],
)
def test_compare_verdicts(mazebench, times, options, status, word):
    write_results("old", [100, 101] * 5)
    write_results("new", times, **options)
    assert word in mazebench("compare", "old", "new", status=status).stdout


def test_against_pairs_its_rounds(mazebench):
    results = mazebench.run(
        *SMALL, "--against", mazebench.program, "--benchmark_repetitions=3", "--threshold=1000%"
    )
    assert names(results) == names(results["against"])
    assert {row["repetitions"] for row in results["benchmarks"]} == {3}


def test_threads_stay_within_the_given_cpus(mazebench):
    cpu = max(os.sched_getaffinity(0))
    flags = (
        "run",
        "--maze=eller:size=601,braid=1",
        "--threads=64",
        "--kernel=delta-stepping",
        "--time-each=0.01",
        "--benchmark_format=json",
    )
    narrow = json.loads(mazebench(*flags, preexec_fn=lambda: os.sched_setaffinity(0, {cpu})).stdout)
    assert narrow["context"]["pinned_cpus"] == [cpu]
    bound = json.loads(mazebench(*flags, env=os.environ | {"OMP_PROC_BIND": "true"}).stdout)
    assert bound["context"]["num_cpus"] == len(os.sched_getaffinity(0))


def test_a_two_socket_machine(mazebench, monkeypatch):
    monkeypatch.setenv("HWLOC_SYNTHETIC", "package:2 numa:1 core:3 pu:2")
    results = mazebench.run(
        "--maze=eller:size=101",
        "--threads=1",
        "--threads=4",
        "--placement=spread",
        "--memory=interleave",
    )
    assert results["context"]["numa_node_of_cpus"][:4] == [0, 1, 0, 1]
    assert all(name.endswith("/placement:spread/memory:interleave") for name in names(results))


def test_every_shipped_suite_plans(mazebench):
    for suite in json.loads(mazebench("list", "--json").stdout)["suites"]:
        planned = mazebench("run", "--suite", suite["name"], "--benchmark_list_tests").stdout.split(
            "\n"
        )
        assert len(planned) == len(set(planned)) > 2


def test_the_timeout_covers_the_reference_search(mazebench):
    flags = ("--maze=kruskal:size=1001,weights=9", "--queries=100000", "--stage=search")
    results = mazebench.run(*flags, "--timeout=0.2", status=1)
    assert len(results["not_measured"]) == 3
    assert all("the reference search took" in entry["reason"] for entry in results["not_measured"])


def test_no_idle_thread_is_left_while_one_thread_is_timed(mazebench):
    count_threads = """#include <dirent.h>
        static void expect_one_thread(void) {
            DIR *tasks = opendir("/proc/self/task");
            int entries = 0;
            while (readdir(tasks)) entries++;
            closedir(tasks);
            if (entries > 3) abort();
        }
        struct Queue {"""
    queue = mazebench.heap(
        "alone.c", ("struct Queue {", count_threads), ("(void)id_count;", "expect_one_thread();")
    )
    results = mazebench.run("--maze=eller:size=601", "--threads=2", "--kernel=dijkstra", queue)
    assert len(names(results)) == 4


def test_counters_reach_the_console_without_privilege(mazebench):
    """A heap that sleeps is switched out, which perf events hide from an ordinary user."""
    queue = mazebench.heap(
        "sleepy.c",
        ("struct Queue {", "#include <unistd.h>\nstruct Queue {"),
        ("(void)id_count;", "usleep(2000);"),
    )
    counters = "--benchmark_perf_counters=context-switches,task-clock,cycles"
    results = mazebench.run(*SMALL, "--stage=search", "--kernel=dijkstra", queue, counters)
    row = next(row for row in results["benchmarks"] if row["queue"] == "sleepy")
    assert row["context-switches"] >= 1 and 0 < row["task-clock"] < row["real_time"]
    assert "context-switches  task-clock" in mazebench.last.stdout
    assert row["cycles"] != 0
    assert (row["cycles"] == "unavailable") == ("cannot count cycles: " in mazebench.last.stderr)
