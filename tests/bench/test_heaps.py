import json
import os
import random
import subprocess
from pathlib import Path

import pytest
from conftest import by_queue

MAZE = ("--maze=kruskal:size=61,braid=1,weights=50", "--stage=search", "--kernel=dijkstra")


def test_users_heaps_are_ranked_and_counted(mazebench):
    examples = mazebench.shared / "examples"
    results = mazebench.run(
        *MAZE,
        "--trace=hold:size=300",
        f"--queue={examples}/example_heap.c",
        f"--queue={examples}/example_heap.cpp:name=K8,-DK=8",
    )
    assert {"example_heap", "K8", "bucket"} <= {
        entry["name"] for entry in results["rankings"][-1]["entries"]
    }
    rows = {row["queue"]: row for row in results["benchmarks"] if row["stage"] == "queue"}
    assert 300 * 16 <= rows["K8"]["queue_peak_bytes"] < 300 * 16 * 3
    assert rows["K8"]["queue_peak_items"] == 300
    assert len({row["operations"] for row in rows.values()}) == 1


def test_rivals_get_the_loop_that_the_plainest_can_take(mazebench):
    flags = ("--maze=kruskal:size=61,braid=1", "--stage=search", "--kernel=dijkstra")
    flags += ("--kernel=textbook-astar", "--queue=binary", "--queue=pairing")
    peeking = mazebench.run(*flags, mazebench.heap("peeks.c"), out="batched.json")
    plain = mazebench.run(*flags, mazebench.heap("six.c", ("#define QUEUE_PEEKS 1", "")))
    assert "six cannot show its least key" in mazebench.last.stderr
    for results, is_batched in ((peeking, True), (plain, False)):
        assert len(results["benchmarks"]) == 6 * 6
        for row in results["benchmarks"]:
            is_tuned = row["kernel"] == "dijkstra"
            assert row["batches"] == (is_tuned and is_batched)
            assert row["run_name"].endswith("/pops:single") == (is_tuned and not is_batched)
            assert (row["family"] == "textbook searches") != is_tuned
    comparison = mazebench("compare", "--json", "batched.json", "out.json", status=1).stdout
    assert all("textbook" in row["name"] for row in json.loads(comparison)["benchmarks"])


def faulty_once_checked(mazebench, ids, fault):
    """A heap that passes its checks. Only its later uses, with so many ids, have the fault."""
    return mazebench.heap(
        "sly.c",
        ("struct Queue {", "static int uses;\nstruct Queue {"),
        ("(void)id_count;", f"uses += id_count == {ids};"),
        ("return least;", f"if (uses > 1) {{ {fault} }}\nreturn least;"),
    )


def test_a_timed_replay_must_give_the_right_items(mazebench):
    queue = faulty_once_checked(mazebench, 100300, "least.item ^= least.item / 2 == 7;")
    results = mazebench.run("--trace=hold:size=300", "--queue=binary", queue, status=1)
    (entry,) = results["not_measured"]
    assert "not the items" in entry["reason"]


def test_a_timed_path_is_walked(mazebench):
    """The fault keeps the length, and changes only the parent of the goal."""
    arcs = [(1, 2, 1), (1, 3, 1), (2, 4, 1), (3, 4, 9), (4, 5, 1), (3, 5, 1000)]
    Path("g.gr").write_text("p sp 7777 6\n" + "".join(f"a {a} {b} {c}\n" for a, b, c in arcs))
    flags = ("--maze=g.gr", "--start=1", "--goal=5", "--stage=search", "--kernel=greedy")
    queue = faulty_once_checked(mazebench, 7777, "if (least.item >> 32 == 4) least.item &= ~3UL;")
    (entry,) = mazebench.run(*flags, queue, status=1)["not_measured"]
    assert "in a timed run" in entry["reason"] and "no arc joins" in entry["reason"]


def test_a_rebuilt_library_is_linked_afresh(mazebench):
    queue = mazebench.heap(
        "linked.c",
        ("struct Queue {", "size_t spare(void);\nstruct Queue {"),
        ("+ 64;", "+ spare();"),
    )
    rows = []
    for spare in (1000, 100000):
        Path("spare.c").write_text(f"unsigned long spare(void) {{ return {spare}; }}")
        subprocess.run("cc -c -fPIC spare.c && ar rcs libspare.a spare.o", shell=True, check=True)
        results = mazebench.run(*MAZE, queue, env=os.environ | {"LDLIBS": "-L. -lspare"})
        rows.append(by_queue(results)["linked"])
    assert rows[0]["queue_peak_bytes"] < 20_000 and rows[1]["queue_peak_bytes"] > 1_600_000
    assert rows[0]["queue_file_checksum"] != rows[1]["queue_file_checksum"]


def test_a_heap_may_keep_to_an_older_standard(mazebench):
    queue = mazebench.heap("old.c", ("struct Queue {", "enum { nullptr };\nstruct Queue {"))
    assert "does not compile" in mazebench.refusal("run", *MAZE, queue)
    assert "old" in by_queue(mazebench.run(*MAZE, f"{queue}:-std=gnu17"))


def test_the_cache_sees_headers(mazebench):
    queue = mazebench.heap("heap.c", ("struct Queue {", '#include "tuning.h"\nstruct Queue {'))
    compiled = []
    for header in ("enum { A };", "enum { A };", "enum { B };"):
        Path("tuning.h").write_text(header)
        compiled.append(
            "compiling" in mazebench("run", *MAZE, queue, "--benchmark_list_tests").stderr
        )
    assert compiled == [True, False, True]


@pytest.mark.parametrize(
    ("old", "new", "status", "reason"),
    [
        (
            "child = 1; child < queue->count",
            "child = 1; child + 1 < queue->count",
            "failed",
            "push ",
        ),
        (
            "size_t hole = 0;",
            "size_t hole = 0; if (queue->count == 50) abort();",
            "crashed",
            "Aborted",
        ),
        (
            "(void)id_count;",
            "for (volatile int spin = id_count % 2; spin && id_count > 999999;) {}",
            "timeout",
            "timed out",
        ),
    ],
)
def test_a_broken_heap_costs_only_itself(mazebench, old, new, status, reason):
    flags = ("--trace=heapsort:size=1000001", "--queue=quickheap") if status == "timeout" else MAZE
    results = mazebench.run(*flags, "--timeout=3", mazebench.heap("broken.c", (old, new)), status=1)
    (entry,) = results["not_measured"]
    assert (entry["queue"], entry["status"]) == ("broken", status) and reason in entry["reason"]
    assert results["benchmarks"]


@pytest.mark.parametrize("name", ["search.trace", "search.txt"])
def test_traces_replay_on_every_queue(mazebench, name):
    recorded = mazebench("trace", "kruskal:size=201,braid=1,weights=3", "-o", name).stdout
    assert " 0 decreases" not in recorded
    results = mazebench.run("--trace", name)
    assert not results["not_measured"]
    assert {row["operations"] for row in results["benchmarks"]} == {int(recorded.split()[1])}


def test_a_search_from_both_ends_of_a_graph_can_be_traced(mazebench):
    _, start, _, goal = mazebench("convert", "eller:size=41", "-o", "g.gr").stdout.split()[-4:]
    ends = (f"--start={start}", f"--goal={goal}")
    assert " inserts" in mazebench("trace", "g.gr", *ends, "--kernel=bidirectional", "-ot").stdout


def test_a_text_trace_may_break_ties_any_way(mazebench):
    generator, queued, lines = random.Random(1), {}, ["pqh 40 40"]
    for _ in range(3000):
        name = generator.randint(1, 40)
        if queued and generator.random() < 0.35:
            del queued[generator.choice([n for n in queued if queued[n] == min(queued.values())])]
            lines.append("dmn")
        elif name not in queued:
            queued[name] = generator.randint(0, 3) / 2
            lines.append(f"ins {queued[name]} {name}")
        elif generator.random() < 0.3:
            queued[name] -= 0.5
            lines.append(f"dcr {queued[name]} {name}")
    Path("ties").write_text("\n".join(lines))
    results = mazebench.run("--trace=ties")
    assert {(entry["queue"], entry["status"]) for entry in results["not_measured"]} == {
        (queue, "not applicable") for queue in ("bucket", "radix", "multilevel")
    }
    Path("ties").write_text("pqh 1 1\nmld\n")
    assert "line 2: the operation 'mld'" in mazebench.refusal("run", "--trace=ties")


def test_version_1_files_still_open(mazebench):
    stored = Path(__file__).parent / "stored"
    assert (
        mazebench.run("--trace", stored / "version-1.trace", "--queue=pairing")["benchmarks"][0][
            "operations"
        ]
        == 97
    )
    comparison = json.loads(
        mazebench("compare", "--json", stored / "version-1.json", stored / "version-1.json").stdout
    )
    assert len(comparison["benchmarks"]) == 2
    assert (
        mazebench(
            "run", "--suite", stored / "version-1.suite", "--benchmark_list_tests"
        ).stdout.count("\n")
        == 2
    )
