import csv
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
