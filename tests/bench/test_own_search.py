"""A user's search, from its file to its rank."""

import json
import re
import shutil
from base64 import b64decode
from pathlib import Path

import pytest

PLUGINS = Path(__file__).parent / "plugins"
MAZE = "kruskal:size=61,braid=0.5"
RUN = (f"--maze={MAZE}", "--stage=search", "--threads=1", "--queries=12")
FIRST_STATEMENT = "    const SearchRows out = search->graph->out;"


def by_kernel(results, stage="search"):
    return {row["kernel"]: row for row in results["benchmarks"] if row["stage"] == stage}


def first_of_all(code):
    return FIRST_STATEMENT, f"{code}\n{FIRST_STATEMENT}"


def test_the_example_is_ranked_among_ours(mazebench):
    results = mazebench.run(*RUN, mazebench.search("mine.c"))
    rows = by_kernel(results)
    assert set(rows) == {"dijkstra", "astar", "bidirectional", "mine"}
    assert rows["mine"]["length"] == rows["dijkstra"]["length"]
    assert rows["mine"]["optimal"]
    assert rows["mine"]["state_bytes"] > 4 * rows["mine"]["nodes"]
    assert "mine" in [entry["name"] for entry in results["rankings"][0]["entries"]]


def test_the_graph_is_the_same_whatever_the_queries(mazebench):
    one = by_kernel(mazebench.run(*RUN[:-1]))["dijkstra"]
    assert by_kernel(mazebench.run(*RUN))["dijkstra"]["nodes"] == one["nodes"]


def test_with_no_maze_it_gets_a_suite(mazebench):
    names = mazebench("run", mazebench.search("astar.c"), "--benchmark_list_tests").stdout
    assert "/astar-file/none/" in names
    assert "/textbook-dijkstra/" in names


def test_a_suite_finds_it_beside_itself(mazebench):
    Path("folder").mkdir()
    mazebench.search("folder/mine.c")
    Path("folder/my.suite").write_text(f"maze {MAZE}\nstage search\nkernel mine.c:name=a b\n")
    assert set(by_kernel(mazebench.run("--suite=folder/my.suite"))) == {"a b"}


def test_solve_draws_it_and_keeps_its_chatter_out_of_the_answer(mazebench):
    flag = mazebench.search(
        "mine.c",
        first_of_all('puts("hello");'),
        ("#include <string.h>", "#include <stdio.h>\n#include <string.h>"),
    )
    ends = "--start=2,1", "--goal=59,57"
    Path("room.txt").write_text("S" + "." * 30 + "#\n" + "#" * 30 + ".#\n" + "#" * 30 + "G#\n")
    done = mazebench("solve", "room.txt", flag, "--json", "--steps=steps.html")
    assert json.loads(done.stdout)["length"] == 32
    assert "hello" in done.stderr
    recording = re.search(r'"recording":"(.*?)"', Path("steps.html").read_text())[1]
    assert f'"steps":{json.loads(done.stdout)["settled"]},'.encode() in b64decode(recording + "==")
    ours = mazebench.solve(MAZE, *ends)
    assert mazebench.solve(MAZE, *ends, flag)["length"] == ours["length"]


def test_solve_takes_a_heap_too(mazebench):
    answer = mazebench.solve(MAZE, mazebench.heap("mine.c"))
    assert (answer["queue"], answer["length"]) == ("mine", mazebench.solve(MAZE)["length"])


def test_a_wrong_answer_is_shrunk_to_a_small_maze(mazebench):
    only_nearer = ("at < goal->anchors + goal->anchor_count", "at < goal->anchors + 1")
    results = mazebench.run(*RUN, mazebench.search("mine.c", only_nearer), status=1)
    assert set(by_kernel(results)) == {"dijkstra", "astar", "bidirectional"}
    assert "reference search found" in results["not_measured"][0]["reason"]
    drawn = re.findall(r"^[#.SG]+$", mazebench.last.stderr, re.MULTILINE)
    assert 1 <= len("".join(drawn)) <= 12
    assert {"S", "G"} <= set("".join(drawn))


def test_what_a_query_leaves_behind_is_shown_with_both_queries(mazebench):
    flag = mazebench.search("mine.c", first_of_all("static int runs; if (runs++) return;"))
    message = mazebench("solve", MAZE, flag, status=1).stderr
    assert re.search(r"from \d+,\d+ to \d+,\d+, then from", message)


def test_an_inexact_search_may_go_the_long_way_but_an_exact_one_may_not(mazebench):
    greedy = ("search->heap[1].distance < answer->length", "answer->length == SEARCH_NO_PATH")
    mazebench("solve", MAZE, mazebench.search("exact.c", greedy), status=1)
    flag = mazebench.search("loose.c", greedy, ("#define SEARCH_EXACT 1", ""))
    assert mazebench.solve(MAZE, flag)["optimal"] is False


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("if (start->anchor_count > 1) *(volatile int *)0 = 0;", "Segmentation fault"),
        ("volatile char big[1 << 25]; big[0] = 1; big[1] = big[0];", "stack overflow"),
        ("while (*(volatile uint32_t *)&goal->anchor_count > 1) {}", "hangs"),
    ],
)
def test_a_crash_in_the_check_names_its_maze(mazebench, code, said):
    results = mazebench.run(*RUN, mazebench.search("mine.c", first_of_all(code)), status=1)
    assert re.search(f"{said}.* graph.*S", results["not_measured"][0]["reason"])


def test_a_fault_only_on_a_large_maze_is_caught_there(mazebench):
    large = "kruskal:size=301"
    crash = first_of_all("if (search->graph->width > 300) abort();")
    message = mazebench("solve", large, mazebench.search("a.c", crash), status=1).stderr
    assert f"on {large}, a crashed: Aborted" in message
    blind = first_of_all("if (search->graph->width > 300) return;")
    message = mazebench("solve", large, mazebench.search("b.c", blind), status=1).stderr
    assert "says there is no path" in message
    results = mazebench.run(f"--maze={large}", "--kernel=./a.c", "--kernel=./b.c", status=1)
    assert {row["kernel"]: row["status"] for row in results["not_measured"]} == {
        "a": "crashed",
        "b": "failed",
    }


def test_a_leak_is_not_timed(mazebench):
    flag = mazebench.search("mine.c", ("    free(search->heap);\n", ""))
    assert "search_destroy" in mazebench.run(*RUN, flag, status=1)["not_measured"][0]["reason"]


def test_the_sanitizers_see_what_the_check_cannot(mazebench):
    overrun = first_of_all(
        "(void)((volatile uint32_t *)search->parent)[search->graph->node_count];"
    )
    bad, good = mazebench.search("bad.c", overrun), mazebench.search("good.c")
    assert "bad" in by_kernel(mazebench.run(*RUN, bad))
    results = mazebench.run(*RUN, bad, good, "--sanitize", status=1)
    assert "good" in by_kernel(results)
    assert re.search("heap-buffer-overflow.*bad.c", results["not_measured"][0]["reason"])


def test_preparing_is_timed_apart_and_its_index_is_counted(mazebench):
    flag = f"--kernel={PLUGINS}/flood.cpp:-pthread"
    results = mazebench.run(*RUN, "--threads=2", flag)
    names = {row["run_name"] for row in results["benchmarks"] if row["stage"] == "prepare"}
    assert names == {f"prepare/{MAZE},seed=1/grid/flood/threads:{n}/queries:12" for n in (1, 2)}
    prepared, rows = by_kernel(results, "prepare")["flood"], by_kernel(results)
    assert 4 * 64 * 65 <= prepared["index_bytes"] <= 6 * 64 * 65
    assert prepared["index_bytes"] == pytest.approx(rows["flood"]["index_bytes"], abs=2000)
    assert rows["flood"]["index_bytes"] < rows["flood"]["graph_bytes"]
    assert rows["flood"]["length"] == rows["dijkstra"]["length"]
    assert rows["flood"]["queue_peak_bytes"] > 0
    assert all(
        "/" not in entry["name"] or "flood" not in entry["name"]
        for ranking in results["rankings"]
        for entry in ranking["entries"]
    )
    assert "prepare" in mazebench.solve(MAZE, flag)["seconds"]
    assert "needs 4 moves" in mazebench.refusal("solve", MAZE, flag, "--moves=8")
    assert "the grid graph" in mazebench.refusal("solve", MAZE, flag, "--graph=corner")


def test_a_changed_file_cannot_be_resumed(mazebench):
    mazebench.run(*RUN, mazebench.search("mine.c"))
    flag = mazebench.search("mine.c", first_of_all("/* changed */"))
    message = mazebench.refusal("run", *RUN, flag, "--resume", "--benchmark_out=out.json")
    assert "the search mine" in message


def test_a_competition_entry_runs_unchanged(mazebench):
    for name in ("Entry.cpp", "steps.cpp"):
        shutil.copy(PLUGINS / name, name)
    Path("field.map").write_text("type octile\nheight 3\nwidth 4\nmap\n....\n....\n@@@.\n")
    Path("field.scen").write_text("version 1\n0\tfield.map\t4\t3\t0\t0\t3\t2\t4.41421356\n")
    results = mazebench.run("--scen=field.scen", "--kernel=Entry.cpp:*.cpp", "--sanitize")
    row = by_kernel(results)["rook"]
    assert (row["length"], row["optimal"]) == (5, False)
    assert "rook" in by_kernel(results, "prepare")
    assert mazebench.solve(MAZE, "--kernel=Entry.cpp:steps.cpp")["kernel"] == "rook"
    held = mazebench("solve", MAZE, "--kernel=Entry.cpp:steps.cpp,-DSEARCH_EXACT", status=1)
    assert "eight moves" in held.stderr
    assert "steps_to" in mazebench("solve", MAZE, "--kernel=Entry.cpp", status=1).stderr
    assert not [path for path in (mazebench.prefix / "cache/mazebench").iterdir() if path.is_dir()]


@pytest.mark.parametrize("ending", ["c", "cpp"])
def test_no_name_of_ours_collides_with_a_users(mazebench, ending):
    """Takes for itself every word in our headers that looks like a name of ours."""
    public = "".join(path.read_text() for path in (mazebench.prefix / "include").rglob("*.h"))
    text = "".join(path.read_text() for path in (mazebench.shared / "source").rglob("*.[hc]"))
    pattern = (
        r"(?:\}|struct \w+) (\w+);|^(?:ALWAYS_INLINE|static inline) \w+ \*?(\w+)\(|^#define (\w+)\("
    )
    names = {"".join(groups) for groups in re.findall(pattern, text, re.MULTILINE)}
    names = {name for name in names if not re.search(rf"\b{name}\b", public)}
    names = {name for name in names if not re.match("(?i)mazebench|queue_|search_", name)}
    assert {"Point", "Graph", "QueueType", "LIST", "lesser_of"} <= names
    taken = "".join(
        f"typedef struct {{ char own; }} {name};\n" for name in sorted(names - {"Entry"})
    )
    mazebench.edit_example(
        f"example_heap.{ending}", f"heap.{ending}", [("queue.h>\n", "queue.h>\n" + taken)]
    )
    assert mazebench.solve(MAZE, f"--queue=./heap.{ending}")["found"]
    assert mazebench.solve(MAZE, mazebench.search("s.c", ("search.h>\n", "search.h>\n" + taken)))
