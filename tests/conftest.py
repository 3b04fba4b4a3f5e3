"""Runs the command as its users do: installed, and from a folder of their own."""

import json
import os
import subprocess
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent


def by_queue(results):
    return {row["queue"]: row for row in results["benchmarks"] if row["run_type"] == "iteration"}


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.002)


class Command:
    def __init__(self, prefix):
        self.prefix = prefix
        self.program = prefix / "bin/mazebench"
        self.shared = prefix / "share/mazebench"

    def __call__(self, *arguments, status=0, **options):
        done = subprocess.run(
            [self.program, *map(str, arguments)],
            capture_output=True,
            text=True,
            timeout=300,
            **options,
        )
        assert status in (None, done.returncode), done.stdout + done.stderr
        return done

    def solve(self, *arguments, status=0):
        return json.loads(self("solve", *arguments, "--json", status=status).stdout)

    def solve_or_refuse(self, *arguments):
        done = self("solve", *arguments, "--json", status=None)
        assert done.returncode in (0, 1, 2), done.stderr
        return None if done.returncode == 2 else json.loads(done.stdout)

    def refusal(self, *arguments, **options):
        done = self(*arguments, status=2, **options)
        assert done.stdout == ""
        return done.stderr

    def run(self, *arguments, status=0, out="out.json", **options):
        self.last = self(
            "run",
            "--benchmark_repetitions=2",
            "--benchmark_min_time=1x",
            *arguments,
            f"--benchmark_out={out}",
            status=status,
            **options,
        )
        return json.loads(Path(out).read_text())

    def edit_example(self, example, name, edits):
        source = (self.shared / "examples" / example).read_text()
        for old, new in edits:
            assert old in source
            source = source.replace(old, new)
        Path(name).write_text(source)

    def heap(self, name, *edits):
        """Writes the example heap with each (old, new) edit, and returns the flag for it."""
        self.edit_example("example_heap.c", name, edits)
        return f"--queue=./{name}"

    def search(self, name, *edits):
        """The same for the example search."""
        self.edit_example("example_search.c", name, edits)
        return f"--kernel=./{name}"


@pytest.fixture(scope="session")
def mazebench(tmp_path_factory):
    prefix = tmp_path_factory.mktemp("prefix")
    build = os.environ.get("MAZEBENCH_BUILD", ROOT / "build")
    subprocess.run(
        ["cmake", "--install", build, "--prefix", prefix], check=True, capture_output=True
    )
    os.environ["XDG_CACHE_HOME"] = str(prefix / "cache")
    return Command(prefix)


@pytest.fixture(autouse=True)
def _in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def corpus():
    if "MAZEBENCH_CORPUS" not in os.environ:
        pytest.skip("MAZEBENCH_CORPUS is not set")
    return Path(os.environ["MAZEBENCH_CORPUS"])


@pytest.fixture
def browse(tmp_path):
    """Returns a page's DOM once its scripts have run."""

    def load(page):
        flags = [
            "--headless",
            "--disable-gpu",
            "--no-first-run",
            "--disable-background-networking",
            "--disable-component-update",
            "--virtual-time-budget=3000",
        ]
        flags += ["--no-sandbox"] * (os.geteuid() == 0) + [f"--user-data-dir={tmp_path}/browser"]
        return subprocess.run(
            ["chromium", *flags, "--dump-dom", Path(page).resolve().as_uri()],
            capture_output=True,
            text=True,
            check=True,
            timeout=120,
        ).stdout

    return load
