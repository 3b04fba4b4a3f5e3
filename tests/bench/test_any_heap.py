"""Heaps of other forms, workloads of the user's own, and why one wins."""

import json
import os
import random
import shutil
import subprocess
from pathlib import Path

import pytest
from conftest import by_queue

MAZE = ("--maze=kruskal:size=61,braid=1,weights=50", "--stage=search")


def reasons(results):
    return {
        (row["queue"], row.get("kernel") or row["workload"]): row["reason"]
        for row in results["not_measured"]
    }


def build(mazebench, source, program, compiler="cc"):
    flags = ("-O2", "-Wall", "-Wextra", "-Werror", f"-I{mazebench.prefix}/include")
    subprocess.run([compiler, *flags, source, "-o", program, "-lm"], check=True)


def test_narrow_heaps_run_where_they_fit(mazebench):
    examples = mazebench.shared / "examples"
    results = mazebench.run(
        *MAZE,
        "--maze=backtracker:size=401,weights=1000000",
        *(f"--kernel={name}" for name in ("dijkstra", "textbook-dijkstra", "textbook-astar")),
        *(f"--trace={name}:size=300" for name in ("hold", "timers")),
        f"--queue={examples}/example_heap_32.c",
        f"--queue={examples}/example_heap_double.cpp",
    )
    assert {row["status"] for row in results["not_measured"]} == {"not applicable"}
    why = reasons(results)
    assert "needs 64-bit keys and items" in why["example_heap_double", "dijkstra"]
    assert "its own only 4294967295" in why["example_heap_32", "hold:size=300"]
    assert "too large for this queue" in why["example_heap_32", "textbook-dijkstra"]
    assert [key for key in why if key[0] == "example_heap_double"] == [
        ("example_heap_double", "dijkstra")
    ]
    rows = results["benchmarks"]
    on_timers = by_queue({"benchmarks": [row for row in rows if row["family"] == "timers"]})
    assert {"example_heap_32", "binary-32", "ladder-double", "binary"} <= set(on_timers)
    assert "binary-keys" not in on_timers
    assert on_timers["example_heap_32"]["entry_bytes"] == 8
    assert not any("pops:single" in row["name"] for row in rows)
    narrow = [row for row in rows if row["queue"] == "example_heap_32" and "kernel" in row]
    assert {row["maze"][:7] for row in narrow} == {"kruskal"}


def test_keys_alone_cannot_search_or_cancel(mazebench):
    traces = ("--trace=ties:size=300", "--trace=timers:size=300")
    results = mazebench.run(*MAZE, "--kernel=textbook-dijkstra", *traces, "--queue=ladder-keys")
    assert {key[1] for key in reasons(results)} == {"textbook-dijkstra", "timers:size=300"}
    assert by_queue(results)["ladder-keys"]["operations"] == 200000


def test_solve_refuses_keys_that_do_not_fit(mazebench):
    flags = ("solve", "backtracker:size=401,weights=1000000", "--kernel=textbook-dijkstra")
    assert "too large" in mazebench.refusal(*flags, "--queue=binary-32")
    lengths = (
        mazebench.solve(*flags[1:], f"--queue={q}")["length"] for q in ("binary", "ladder-double")
    )
    assert len(set(lengths)) == 1


def test_a_form_declared_too_late_is_explained(mazebench):
    queue = mazebench.heap(
        "late.c", ("struct Queue {", "#define QUEUE_KEY_BITS 32\nstruct Queue {")
    )
    assert "before the #include" in mazebench.refusal("run", *MAZE, queue)


def test_our_queues_are_examples_that_run(mazebench):
    shutil.copytree(mazebench.shared / "examples/queues", "mine")
    queue = "--queue=mine/quickheap.c:-DQUEUE_KEY_BITS=32,-DQUEUE_ITEM_BITS=0"
    rows = by_queue(mazebench.run("--trace=wiggle:size=5000", "--queue=binary", queue))
    assert rows["quickheap-file"]["entry_bytes"] == 4


def test_a_large_library_is_not_inlined_whole(mazebench):
    """Inlined whole, these calls would double forty times over."""
    calls = "".join(
        f"static void f{i + 1}(void) {{ f{i}(); if (idle == {i}) f{i}(); }}\n" for i in range(40)
    )
    bulk = "".join(f"int g{i}(int x) {{ return x * {i} + idle; }}\n" for i in range(1000))
    library = (
        f"static volatile int idle = -1;\nstatic void f0(void) {{ idle = -2; }}\n{calls}{bulk}"
    )
    queue = mazebench.heap(
        "large.c",
        ("struct Queue {", f"{library}struct Queue {{"),
        ("    return least;", "f40();\nreturn least;"),
    )
    assert "large" in by_queue(mazebench.run("--trace=ties:size=9", "--queue=binary", queue))


@pytest.mark.parametrize("workload", ["heapsort", "falling"])
@pytest.mark.parametrize("queue", ["quickheap", "ladder"])
def test_chunks_hold_little_more_than_their_entries(mazebench, workload, queue):
    row = by_queue(mazebench.run(f"--trace={workload}:size=500000", f"--queue={queue}"))[queue]
    assert 1 <= row["queue_peak_bytes"] / (16 * 500000) <= 1.3


def test_the_example_records_what_every_queue_replays(mazebench):
    build(mazebench, mazebench.shared / "examples/example_record.c", "simulate")
    subprocess.run(["./simulate", "calls.pq"], check=True)
    commands = [line[:3] for line in Path("calls.pq").read_text().splitlines()[1:]]
    shutil.copytree(mazebench.shared / "examples/queues", "mine")
    pairing = Path("mine/pairing.c").read_text()
    Path("mine/keeping.c").write_text(pairing.replace("#define QUEUE_REMOVES 1", ""))
    queues = (
        "binary",
        "binary-decrease",
        "pairing",
        "fibonacci",
        "mine/keeping.c",
        "radix",
        "ladder-double",
        "4-ary-32",
    )
    results = mazebench.run("--trace=calls.pq", *(f"--queue={name}" for name in queues))
    assert "keys are doubles" in reasons(results)["4-ary-32", "calls.pq"]
    rows = by_queue(results)
    assert rows["binary"]["operations"] == len(commands) + commands.count("chg")
    assert {rows[name]["stale_pops"] for name in ("pairing", "fibonacci", "binary-decrease")} == {0}
    assert rows["keeping"]["stale_pops"] == rows["binary"]["stale_pops"] > 0
    assert rows["pairing"]["queue_peak_items"] == 1000 < rows["binary"]["queue_peak_items"]


def test_the_recorder_takes_addresses_and_whole_keys_from_cpp(mazebench):
    Path("main.cpp").write_text("""#include <mazebench/record.h>
        int main() {
            MazebenchRecord r, off = {};
            mazebench_record_pop(&off, 1);
            if (mazebench_record_open(&off, "no/such") || mazebench_record_close(&off)) return 1;
            mazebench_record_open(&r, "t");
            mazebench_record_insert(&r, (uintptr_t)&r, -5);
            mazebench_record_insert(&r, 0, 7);
            mazebench_record_insert(&r, MAZEBENCH_NO_ID, 3);
            mazebench_record_change(&r, 0, -9);
            mazebench_record_pop(&r, 0);
            mazebench_record_cancel(&r, (uintptr_t)&r);
            mazebench_record_pop(&r, MAZEBENCH_NO_ID);
            return !mazebench_record_close(&r);
        }""")
    build(mazebench, "main.cpp", "main", "c++")
    subprocess.run("./main", check=True)
    row = by_queue(mazebench.run("--trace=t", "--queue=binary-32"))["binary-32"]
    assert (row["operations"], row["pops"], row["stale_pops"]) == (7, 3, 1)


def test_the_recorder_keeps_every_bit_of_a_double(mazebench):
    keys = [0.1 + 0.2, 0.3, 5e-324, -1.7976931348623157e308]
    calls = "".join(f"mazebench_record_insert_double(&r, 1, {key.hex()});" for key in keys)
    Path("main.c").write_text(f"""#include <mazebench/record.h>
        int main(void) {{
            MazebenchRecord r;
            mazebench_record_open(&r, "t");
            {calls}
            return !mazebench_record_close(&r);
        }}""")
    build(mazebench, "main.c", "main")
    subprocess.run("./main", check=True)
    assert [float(line.split()[1]) for line in Path("t").read_text().splitlines()[1:]] == keys


@pytest.mark.parametrize("names_pops", [True, False])
def test_changes_and_cancels_among_ties(mazebench, names_pops):
    generator, queued, lines = random.Random(2), {}, ["pqh any"]
    for _ in range(6000):
        name, key, roll = generator.randrange(60) << 58, generator.randrange(4), generator.random()
        if queued and roll < 0.25:
            name = generator.choice([n for n in queued if queued[n] == min(queued.values())])
            lines.append(f"dmn {name}" if names_pops else "dmn")
            del queued[name]
        elif name in queued and roll < 0.5:
            lines.append(f"del {name}")
            del queued[name]
        else:
            lines.append(f"{'chg' if name in queued else 'ins'} {key} {name}")
            queued[name] = key
    Path("t").write_text("\r\n".join(lines))
    results = mazebench.run("--trace=t")
    assert {queue for queue, _ in reasons(results)} == {"bucket", "radix", "multilevel"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("ins 1 70\nins 2 80\ndmn 80", "line 4: dmn takes priority 2, but the least is 1"),
        ("ins 1 70\ndel 80", "line 3: name 80 is not in the queue"),
        ("ins 1 70\ndcr 2 70", "chg may do that"),
        ("ins 1 70\nchg 2", "line 3"),
    ],
)
def test_a_bad_recording_names_its_cause(mazebench, text, cause):
    Path("t").write_text(f"pqh any\n{text}\n")
    assert cause in mazebench.refusal("run", "--trace=t")


STALL = "for (volatile int spin = 0; spin < 300000; spin++) {}"


def stalling(mazebench, condition):
    return mazebench.heap(
        "mine.c",
        ("struct Queue {", "static unsigned pops;\nstruct Queue {"),
        ("    return least;", f"if (queue->count == 5000 && {condition}) {STALL}\nreturn least;"),
        ("(void)id_count;", "(void)id_count; pops++;"),
    )


def test_explain_tells_a_slow_pop_from_an_interruption(mazebench):
    flags = ("--trace=heapsort:size=100000", "--queue=ladder", "--explain")
    always = by_queue(mazebench.run(*flags, stalling(mazebench, "pops"), out="slow.json"))["mine"]
    assert always["pop_ns_max"] > 50_000 > always["pop_ns_p999"] >= always["pop_ns_p50"] > 0
    assert always["push_ns_p999"] < 50_000
    assert "pop ns: median" in mazebench.last.stdout
    floor = by_queue(json.loads(Path("slow.json").read_text()))["floor"]
    assert 0 < floor["instructions_per_operation"] < always["instructions_per_operation"]
    at_times = by_queue(mazebench.run(*flags, stalling(mazebench, "pops % 2")))["mine"]
    assert at_times["pop_ns_max"] < 50_000
    mazebench("report", "slow.json", "-o", "report")
    assert "worst pop" in Path("report/ranking-1.md").read_text()
    assert f"{always['instructions_per_operation']:.1f}" in Path("report/why-1.md").read_text()
    assert Path("report/tails-1.svg").exists()


def test_compare_gates_on_simulated_counts(mazebench):
    flags = (*MAZE, "--kernel=textbook-dijkstra", "--trace=steady:size=100", "--explain")
    flags += ("--benchmark_filter=mine",)
    old = mazebench.run(*flags, mazebench.heap("mine.c"), out="old.json")
    if old["benchmarks"][0]["counted_by"] == "hardware":
        pytest.skip("this machine has counters")
    again = mazebench.run(*flags, "--queue=./mine.c", env=os.environ | {"PADDING": "x" * 999})
    keys = [f"{event}_per_operation" for event in ("instructions", "cache_misses", "branch_misses")]
    assert [[row[key] for key in keys] for row in old["benchmarks"]] == [
        [row[key] for key in keys] for row in again["benchmarks"]
    ]
    idling = ("    return least;", '__asm__(".rept 200; nop; .endr");\nreturn least;')
    mazebench.run(*flags, mazebench.heap("mine.c", idling))
    comparison = json.loads(mazebench("compare", "--json", "old.json", "out.json", status=1).stdout)
    assert [row["more_of"] for row in comparison["benchmarks"]] == ["instructions"] * 2
    before, after = (
        by_queue(json.loads(Path(name).read_text()))["mine"] for name in ("old.json", "out.json")
    )
    assert after[keys[0]] - before[keys[0]] == pytest.approx(100, abs=8)


def test_explain_gives_times_without_valgrind(mazebench):
    flags = ("--trace=ties:size=100", "--queue=binary", "--explain")
    row = by_queue(mazebench.run(*flags, env=os.environ | {"PATH": ""}))["binary"]
    assert "pop_ns_p99" in row
    assert row.get("counted_by") == "hardware" or "install valgrind" in mazebench.last.stderr
