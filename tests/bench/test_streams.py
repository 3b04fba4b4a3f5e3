"""Paths as CSV, and `-` for standard input and output."""

import csv
import gzip
import itertools
import json
import math
import os
import pty
import subprocess
from pathlib import Path

import pytest
from PIL import Image

GEN = ["gen", "--algo=wilson", "--size=61x41", "--braid=0.4"]


def piped(mazebench, *arguments, given=b"", status=0):
    done = subprocess.run([mazebench.program, *arguments], input=given, capture_output=True)
    assert done.returncode == status, done.stderr
    return done


def points_in(name):
    header, *rows = csv.reader(Path(name).read_text().splitlines())
    assert header == ["x", "y"]
    return [(int(x), int(y)) for x, y in rows]


@pytest.mark.parametrize("graph", ["grid", "corner", "junction"])
def test_a_path_steps_over_open_pixels_from_start_to_goal(mazebench, graph):
    mazebench("gen", "--size=1201", "-o", "maze.png")
    answer = mazebench.solve("maze.png", "--graph", graph, "--path", "path.csv")
    points = points_in("path.csv")
    pixels = Image.open("maze.png").load()
    assert len(points) == answer["length"] + 1 > 20000
    assert [list(points[0]), list(points[-1])] == [answer["start"], answer["goal"]]
    assert all(pixels[point] for point in points)
    assert {math.dist(*step) for step in itertools.pairwise(points)} == {1}


def test_a_path_of_diagonals_of_nodes_of_one_point_and_of_none(mazebench):
    Path("room.txt").write_text("#######\n#S  # #\n#   # #\n#  G# #\n#######\n")
    mazebench("solve", "room.txt", "--moves=8", "--path=path.csv")
    assert points_in("path.csv") == [(1, 1), (2, 2), (3, 3)]
    mazebench("solve", "room.txt", "--goal=1,1", "--path=path.csv")
    assert points_in("path.csv") == [(1, 1)]
    mazebench("solve", "room.txt", "--goal=5,1", "--path=path.csv", status=1)
    assert points_in("path.csv") == []
    graph = b"p sp 3 3\na 3 1 1\na 1 2 1\na 3 2 5\n"
    done = piped(mazebench, "solve", "-", "--start=3", "--goal=2", "--path=-", given=graph)
    assert done.stdout == b"node\n3\n1\n2\n"
    assert b"shortest path: length 2" in done.stderr


@pytest.mark.parametrize("ending", ["png", "pbm", "txt", "map"])
def test_a_pipe_carries_what_a_file_would(mazebench, ending):
    mazebench(*GEN, "-o", f"maze.{ending}")
    flags = [f"--format={ending}"] * (ending != "png")
    maze = piped(mazebench, *GEN, *flags, "-o", "-").stdout
    assert maze == Path(f"maze.{ending}").read_bytes()
    assert piped(mazebench, "convert", "-", *flags, "-o", "-", given=maze).stdout == maze
    expected = mazebench.solve(f"maze.{ending}", "-o", "solved.png")
    answer = json.loads(piped(mazebench, "solve", "-", "--json", given=gzip.compress(maze)).stdout)
    assert all(answer[key] == expected[key] for key in ("length", "maze_checksum"))
    drawn = piped(mazebench, "solve", "-", "-o", "-", given=maze).stdout
    assert drawn == Path("solved.png").read_bytes()
    assert sorted(os.listdir()) == [f"maze.{ending}", "solved.png"]


def test_a_graph_in_a_pipe_is_alone_there(mazebench):
    done = piped(mazebench, "convert", "eller:size=21", "--format=gr", "-o", "-")
    assert os.listdir() == [] and b"--start" in done.stderr
    mazebench("convert", "eller:size=21", "-o", "maze.gr")
    assert done.stdout == Path("maze.gr").read_bytes()


def test_no_output_takes_another_s_place_or_the_input_s(mazebench):
    mazebench(*GEN, "-o", "maze.png")
    maze = Path("maze.png").read_bytes()
    assert "is the input" in mazebench.refusal("solve", "maze.png", "--path=maze.png")
    with open("maze.png") as source:
        assert "is the input" in mazebench.refusal("solve", "-", "-o", "maze.png", stdin=source)
    assert "a file each" in mazebench.refusal("solve", "maze.png", "--path=a.png", "-o", "./a.png")
    assert "a file each" in mazebench.refusal("solve", "maze.png", "--path=-", "-o", "-")
    assert "--json" in mazebench.refusal("solve", "maze.png", "--path=-", "--json")
    assert "standard input: " in mazebench.refusal("solve", "-", input="")
    assert os.listdir() == ["maze.png"] and Path("maze.png").read_bytes() == maze


def test_a_terminal_is_sent_text_and_never_a_picture(mazebench):
    screen, terminal = pty.openpty()
    for arguments, status in ((["gen", "--size=5"], 0), (["solve", "eller:size=5"], 2)):
        done = subprocess.run([mazebench.program, *arguments, "-o", "-"], stdout=terminal)
        assert done.returncode == status
    assert set(os.read(screen, 1000)) == set(b"# \r\n")
    os.close(screen)
    os.close(terminal)
