import csv
import os
import pty
import re
import statistics
import subprocess
from pathlib import Path
from random import Random

import pytest
import renderings


def rows_of(done):
    return list(csv.reader(done.stdout.splitlines()))


@pytest.fixture
def floor():
    cells = renderings.carve(Random(1), 15, 12) | {(33, 1)}
    rows = ("".join("." if (x, y) in cells else "#" for x in range(35)) for y in range(25))
    Path("maze.txt").write_text("\n".join(rows))
    return cells


@pytest.mark.parametrize(("count", "is_prepared"), [(20, False), (1500, True)])
def test_each_length_is_the_shortest(mazebench, floor, count, is_prepared):
    done = mazebench("solve", "maze.txt", f"--queries={count}")
    header, *rows = rows_of(done)
    assert header == ["start_x", "start_y", "goal_x", "goal_y", "length"]
    assert len(rows) == count
    assert ("hierarchy" in done.stderr) == is_prepared
    for *ends, length in rows:
        x, y, u, v = map(int, ends)
        wanted = renderings.shortest(floor, (x, y), (u, v))
        assert length == ("" if wanted is None else str(wanted))
    Path("again.csv").write_text(done.stdout)
    again = mazebench("solve", "maze.txt", "--scen=again.csv", "--threads=1", "--verify")
    assert again.stdout == done.stdout


@pytest.mark.parametrize(
    "pairs",
    [
        "1,1,33,1\n3,1,3,1\n",
        "1 1 33 1\r\n\r\n3 1 3 1",
        '\ufeffname;goal_x;goal_y;"start_x";start_y\na;33;1;1;1\n;;;;\nb;3;1;3;1\n',
        "# from NumPy!\n1.000e+00 1.0 3.3e+01 1\n3 1 3 1\n",
    ],
)
@pytest.mark.usefixtures("floor")
def test_pairs_as_people_save_them(mazebench, pairs):
    Path("pairs.csv").write_bytes(pairs.encode())
    assert rows_of(mazebench("solve", "maze.txt", "--scen=pairs.csv"))[1:] == [
        ["1", "1", "33", "1", ""],
        ["3", "1", "3", "1", "0"],
    ]


@pytest.mark.parametrize(
    ("pairs", "cause"),
    [
        ("1,1,3,1\n0,0,1,1\n", "line 2: the start 0,0 is on a wall"),
        ("1,1,3,1\n#REF!,1,3,1\n", "line 2: start_x"),
        ("1.5,1,3,1\n", "whole number"),
        ("7,1,1,3,1\n", "4 numbers, not 5"),
        ("x,y,u,v\n1,1,3,1\n", "no column 'start_x'"),
    ],
)
@pytest.mark.usefixtures("floor")
def test_bad_pairs_name_their_cause(mazebench, pairs, cause):
    Path("pairs.csv").write_text(pairs)
    assert cause in mazebench.refusal("solve", "maze.txt", "--scen=pairs.csv")


@pytest.mark.parametrize(
    "queries",
    [
        "start,goal\n1,3\n3,1\n",
        "p aux sp p2p 2\nq 1 3\nq 3 1\n",
        "comment\np aux sp p2p 2\nq 1 3\nq 3 1\n",
    ],
)
def test_a_graph_keeps_its_ids(mazebench, queries):
    Path("g.gr").write_text("p sp 3 2\na 1 2 4000000000\na 2 3 4000000000\n")
    Path("queries").write_text(queries)
    done = mazebench("solve", "g.gr", "--scen=queries", "--kernel=hierarchy")
    assert done.stdout == "start,goal,length\n1,3,8000000000\n3,1,\n"


def test_a_scenario_gets_its_published_lengths(mazebench, corpus):
    scenario = corpus / "movingai/maze512-1-0.map.scen"
    published = [float(line.split()[-1]) for line in scenario.read_text().splitlines()[1:]]
    rows = rows_of(mazebench("solve", scenario.with_suffix(""), "--scen", scenario))[1:]
    assert [float(row[-1] or 0) for row in rows] == pytest.approx(published, rel=1e-5)


@pytest.mark.usefixtures("floor")
def test_a_users_search_answers_many(mazebench):
    flags = ("solve", "maze.txt", "--queries=50")
    assert mazebench(*flags, mazebench.search("mine.c")).stdout == mazebench(*flags).stdout


@pytest.mark.parametrize(
    ("line", "fault", "cause"),
    [
        ("search_reverse(answer);", "if (IS_SMALL) search_reverse(answer);", "does not run from"),
        ("head] == UINT32_MAX)", "head] == UINT32_MAX && (IS_SMALL || i % 50))", "reference"),
    ],
)
def test_a_users_search_is_checked_on_many(mazebench, line, fault, cause):
    """Each fault shows only on a graph that is larger than those of the first check."""
    fault = fault.replace("IS_SMALL", "search->graph->node_count < 20000")
    flags = ("kruskal:size=501,braid=1", "--queries=50", mazebench.search("mine.c", (line, fault)))
    done = mazebench("solve", *flags, status=1)
    assert cause in done.stderr
    assert not done.stdout


@pytest.mark.parametrize(("count", "kernel"), [(20, "jump-points"), (2000, "subgoals")])
def test_eight_moves_jump_or_prepare(mazebench, count, kernel):
    random = Random(1)
    rows = ("".join(random.choices(".@", (9, 1), k=70)) for _ in range(40))
    Path("field.map").write_text("type octile\nheight 40\nwidth 70\nmap\n" + "\n".join(rows))
    flags = ("solve", "field.map", "--moves=8", f"--queries={count}")
    done = mazebench(*flags)
    assert f"by {kernel} " in done.stderr
    assert done.stdout == mazebench(*flags, "--kernel=dijkstra").stdout


@pytest.mark.parametrize("name", ["16room_000", "maze512-32-9", "random512-10-0"])
@pytest.mark.parametrize("kernel", ["jump-points", "subgoals"])
def test_game_maps_get_their_published_lengths(mazebench, corpus, name, kernel):
    scenario = corpus / f"movingai/{name}.map.scen"
    published = [float(line.split()[-1]) for line in scenario.read_text().splitlines()[1:]]
    done = mazebench("solve", scenario.with_suffix(""), "--scen", scenario, "--kernel", kernel)
    assert [float(row[-1]) for row in rows_of(done)[1:]] == pytest.approx(published, rel=1e-5)


def test_all_kernels_keep_the_moves_and_graph_of_the_run(mazebench):
    flags = ("run", "--maze=kruskal:size=41", "--benchmark_list_tests")
    assert "/junction/dijkstra/bucket/threads:1\n" in mazebench(*flags, "--kernel=all").stdout
    assert (
        "/grid/subgoals/none/threads:1/moves:8\n" in mazebench(*flags, "--kernel=subgoals").stdout
    )


def test_a_run_says_when_preparing_pays(mazebench):
    flags = ("--maze=kruskal:size=201,braid=0.2", "--stage=search", "--threads=1", "--queries=200")
    # Greedy search is quicker than Dijkstra's, but it is no rival, since its paths are longer.
    results = mazebench.run(*flags, "--kernel=dijkstra", "--kernel=greedy", "--kernel=hierarchy")
    rows = [row for row in results["benchmarks"] if row["run_type"] == "iteration"]
    plain, preparing, prepared = (
        statistics.median(row["real_time"] for row in rows if (row["stage"], row["kernel"]) == key)
        for key in (("search", "dijkstra"), ("prepare", "hierarchy"), ("search", "hierarchy"))
    )
    shown = re.search(r"(\d+ queries|never) +dijkstra\n", mazebench.last.stdout)[1].split()[0]
    if plain > prepared:
        assert int(shown) == pytest.approx(200 * preparing / (plain - prepared), abs=1)
    else:
        assert shown == "never"
    assert "without the time to prepare" in mazebench.last.stdout
    searches = [row for row in rows if row["stage"] == "search"]
    assert all(0 < row["query_ns_p50"] < row["query_ns_p99"] for row in searches)
    assert not any("reference_queries" in row for row in searches)

    mazebench("report", "out.json", "-o", "report")
    lines = Path("report/queries-1.csv").read_text().splitlines()
    table = {row["search"]: row for row in csv.DictReader(lines)}
    assert table["hierarchy"]["pays after (queries)"] == shown
    assert Path("report/queries-1.svg").exists()


@pytest.mark.parametrize("order", ["first", "last", "first, and one at a time"])
def test_a_wrong_length_outside_the_sample_is_caught(mazebench, order):
    Path("pairs.csv").write_text("".join(f"{1901 + 2 * i},1,1901,9\n" for i in range(40)))
    statement = "    search->count = 0;"
    flag = mazebench.search(
        "mine.c", (statement, f"if (start->position.x == 1903) return;\n{statement}")
    )
    kernels = ["--kernel=dijkstra", flag] if order == "last" else [flag, "--kernel=dijkstra"]
    interleaves = "one at a time" not in order
    results = mazebench.run(
        "--maze=kruskal:size=2001,braid=1",
        "--scen=pairs.csv",
        "--stage=search",
        f"--benchmark_enable_random_interleaving={str(interleaves).lower()}",
        *kernels,
        status=1,
    )
    [failed] = results["not_measured"]
    assert failed["kernel"] == "mine"
    assert "query 2: the search says there is no path" in failed["reason"]
    assert ("reference_queries" in results["benchmarks"][0]) == interleaves


@pytest.mark.parametrize("command", [("solve",), ("run", "--benchmark_repetitions=1", "--maze")])
def test_a_terminal_sees_progress_while_preparing(mazebench, command):
    ours, theirs = pty.openpty()
    arguments = [*command, "kruskal:size=61", "--kernel=hierarchy", "--queries=2"]
    subprocess.run(
        [mazebench.program, *arguments], stdout=subprocess.PIPE, stderr=theirs, check=True
    )
    assert re.search(rb"preparing: \d+ nodes left", os.read(ours, 4096))
    os.close(ours)
    os.close(theirs)
