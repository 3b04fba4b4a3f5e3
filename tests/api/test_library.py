"""libmazebench, as it is installed."""

import ctypes
import os
import re
import subprocess
import sys
from ctypes import byref, c_double, c_size_t, c_uint32, c_void_p
from pathlib import Path

import pytest
from conftest import ROOT

OK, NO_PATH, GAVE_UP, REFUSED, NO_MEMORY = range(5)


def output_of(*command, **environment):
    done = subprocess.run(
        list(map(str, command)),
        capture_output=True,
        text=True,
        timeout=120,
        env=os.environ | environment,
    )
    assert (done.returncode, done.stderr) == (0, ""), command
    return done.stdout


def flags(mazebench, *more):
    folder = str(mazebench.prefix / "lib/pkgconfig")
    asked = "pkg-config", "--cflags", "--libs", *more, "mazebench"
    return output_of(*asked, PKG_CONFIG_PATH=folder).split()


@pytest.fixture(scope="module")
def guest(mazebench, tmp_path_factory):
    program = tmp_path_factory.mktemp("guest") / "guest"
    archive = mazebench.prefix / "lib/libmazebench.a"
    libraries = [
        archive if word == "-lmazebench" else word for word in flags(mazebench, "--static")
    ]
    source = ROOT / "tests/api/guest.c"
    output_of("cc", "-D_GNU_SOURCE", "-fopenmp", source, *libraries, "-o", program)
    return program


def check_example(mazebench, printed):
    lines = re.findall(r"(\d+,\d+) to (\d+,\d+): length (\d+), (\d+) points", printed)
    assert len(lines) == 3
    for start, goal, length, points in lines:
        answer = mazebench.solve("wilson:size=1001,braid=0.2", "--start", start, "--goal", goal)
        assert answer["length"] == int(length) == int(points) - 1


def test_the_example_builds_with_pkg_config(mazebench):
    output_of("cc", mazebench.shared / "examples/example_library.c", *flags(mazebench), "-o", "a")
    check_example(mazebench, output_of("./a"))


def test_the_example_builds_with_cmake(mazebench):
    example = mazebench.shared / "examples/example_library.c"
    targets = "".join(
        f"add_executable({kind} {example})\ntarget_link_libraries({kind} mazebench::{kind})\n"
        for kind in ("mazebench", "static")
    )
    Path("CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 4.4)\nproject(user C)\n"
        f"find_package(mazebench 0.3 REQUIRED)\n{targets}"
    )
    output_of("cmake", "-S.", "-Bbuild", f"-DCMAKE_PREFIX_PATH={mazebench.prefix}")
    output_of("cmake", "--build", "build")
    check_example(mazebench, output_of("build/mazebench"))
    assert output_of("build/static") == output_of("build/mazebench")


def test_the_manuals_python_runs(mazebench):
    manual = (ROOT / "docs/library.md").read_text()
    code = re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1]
    printed = output_of(sys.executable, "-c", code, LD_LIBRARY_PATH=str(mazebench.prefix / "lib"))
    assert printed.strip() == re.search(r"# prints (.*)", code)[1]


def test_it_exports_only_its_header_and_takes_over_nothing(mazebench):
    library = mazebench.prefix / "lib/libmazebench.so"
    header = (mazebench.prefix / "include/mazebench/mazebench.h").read_text()
    exported = output_of("nm", "-D", "--defined-only", "--format=just-symbols", library).split()
    assert set(exported) == set(re.findall(r"(mazebench_\w+)\(", header))
    imported = output_of("nm", "-D", "--undefined-only", "--format=just-symbols", library)
    banned = "exit _exit puts printf stdout stderr setenv putenv sched_setaffinity signal sigaction"
    assert not {name.split("@")[0] for name in imported.split()} & set(banned.split())
    assert not re.search("jemalloc|hwloc", output_of("ldd", library))


def test_it_is_safe_on_threads_and_inside_openmp(guest):
    assert output_of(guest, "threads") == ""


def test_a_decimal_comma_does_not_change_a_spec(guest):
    output_of("localedef", "-i", "de_DE", "-f", "UTF-8", "./comma")
    output_of(guest, "locale", LOCPATH=str(Path.cwd()), LC_ALL="comma")


@pytest.mark.parametrize(
    ("spec", "kernel"),
    [
        ("backtracker:size=5001", "dijkstra"),
        ("backtracker:size=3001", "bfs"),
        ("kruskal:size=3001", "textbook-astar"),
        ("wilson:size=3001,weights=9", "bidirectional"),
    ],
)
def test_whatever_does_not_fit_is_a_status(guest, spec, kernel):
    reached = {output_of(guest, "memory", spec, kernel, limit) for limit in range(10, 130, 3)}
    assert {"0\n", "5\n"} < reached


class Point(ctypes.Structure):
    _fields_ = (("x", c_uint32), ("y", c_uint32))


class Library:
    def __init__(self, mazebench):
        self.calls = ctypes.CDLL(str(mazebench.prefix / "lib/libmazebench.so"))
        self.calls.mazebench_error.restype = ctypes.c_char_p

    def make(self, what, *arguments):
        handle = c_void_p()
        status = getattr(self.calls, f"mazebench_{what}")(*arguments, byref(handle))
        assert (status == OK) == bool(handle)
        return handle if handle else (status, self.calls.mazebench_error().decode())

    def search(self, maze):
        return self.make("search_create", self.make("graph_build", maze, None))

    def run(self, search, start, goal):
        length, points, count = c_double(), ctypes.POINTER(Point)(), c_size_t()
        status = self.calls.mazebench_search_run(search, Point(*start), Point(*goal), byref(length))
        listed = self.calls.mazebench_search_path(search, byref(points), byref(count))
        assert (listed == OK) == (status == OK)
        return status or (length.value, [(point.x, point.y) for point in points[: count.value]])


def test_a_wrapped_maze_gives_paths_and_statuses(mazebench):
    library = Library(mazebench)
    walls = bytes([0, 0, 0, 1, 0, 1, 1, 0, 1, 0])
    search = library.search(library.make("maze_wrap", walls, 5, 2, None))
    assert library.run(search, (1, 0), (2, 1)) == (2, [(1, 0), (2, 0), (2, 1)])
    assert library.run(search, (0, 0), (4, 1)) == NO_PATH
    assert library.run(search, (0, 1), (4, 1)) == library.run(search, (0, 0), (9, 9)) == REFUSED
    diagonals = (c_uint32 * 3)(0, 0, 1)
    search = library.search(library.make("maze_wrap", bytes(4), 2, 2, diagonals))
    assert library.run(search, (0, 0), (1, 1)) == (pytest.approx(2**0.5, 1e-11), [(0, 0), (1, 1)])


def test_a_dimacs_graph_keeps_its_ids(mazebench):
    library = Library(mazebench)
    Path("g.gr").write_text("p sp 3 2\na 1 2 5\na 2 3 7\n")
    search = library.search(library.make("maze_load", b"g.gr", None))
    assert library.run(search, (1, 0), (3, 0)) == (12, [(1, 0), (2, 0), (3, 0)])
    assert library.run(search, (3, 0), (1, 0)) == NO_PATH
    assert library.run(search, (0, 0), (1, 0)) == REFUSED


def test_bad_input_is_a_status_with_a_reason(mazebench, capfd):
    library = Library(mazebench)
    Path("bad.png").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(40))
    assert library.make("maze_load", b"bad.png", None)[0] == REFUSED
    assert library.make("maze_load", None, None)[0] == REFUSED
    assert library.make("maze_generate", b"eller:size=90000000", None)[0] == NO_MEMORY
    status, reason = library.make("maze_generate", b"prim", None)
    assert (status, "unknown generator" in reason) == (REFUSED, True)
    assert capfd.readouterr() == ("", "")
