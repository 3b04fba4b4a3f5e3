import json
import random
from pathlib import Path

import pytest

MAZE = ("--maze=kruskal:size=61,braid=1,weights=50", "--stage=search", "--kernel=dijkstra")


def edited_example(mazebench, name, old, new):
    source = (mazebench.shared / "examples/example_heap.c").read_text()
    assert old in source
    Path(name).write_text(source.replace(old, new))
    return f"--queue=./{name}"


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


def test_the_cache_sees_headers(mazebench):
    queue = edited_example(
        mazebench, "heap.c", "struct Queue {", '#include "tuning.h"\nstruct Queue {'
    )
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
    results = mazebench.run(
        *flags, "--timeout=3", edited_example(mazebench, "broken.c", old, new), status=1
    )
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
    Path("ties").write_text("pqh 1 1\nclr\n")
    assert "line 2: the operation 'clr'" in mazebench.refusal("run", "--trace=ties")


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
