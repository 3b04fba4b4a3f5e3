import csv
import html
import json
import re
import resource
import subprocess
from contextlib import suppress
from pathlib import Path

from conftest import wait_until

AWKWARD = "=<b>$a_1$,50%&\\"


def test_names_stay_text_in_every_format(mazebench, browse):
    mazebench.run(
        "--maze=eller:size=41",
        "--maze=eller:size=81",
        "--queue=binary",
        "--queue=radix",
        "--kernel=dijkstra",
        "--kernel=dfs",
        "--kernel=delta-stepping",
        "--threads=1",
        "--threads=2",
    )
    mazebench(
        "report",
        "out.json",
        "-o",
        "report",
        f"--rename=binary={AWKWARD}",
        "--rename=radix=_radix",
        "--width=3.3in",
        "--baseline=out.json",
    )
    page = browse("report/index.html")
    assert html.escape(AWKWARD, quote=False) in page and "<b>" not in page
    assert not re.search(r'(src|href)="http', page)
    for figure in (
        "ranking",
        "pareto",
        "heat-map",
        "size",
        "threads",
        "stages",
        "searches",
        "old-against-new",
    ):
        assert all(
            Path(f"report/{figure}-1.{ending}").stat().st_size > 1000
            for ending in ("svg", "pdf", "png")
        )
    assert 'width="237.6pt"' in Path("report/ranking-1.svg").read_text()
    cells = {
        cell
        for path in Path("report").glob("*.csv")
        for row in csv.reader(path.read_text().splitlines())
        for cell in row
    }
    assert "'" + AWKWARD in cells and not any(cell.startswith("=") for cell in cells)
    tables = "".join(f"\\input{{{path}}}\n\n" for path in Path("report").glob("*.tex"))
    Path("paper.tex").write_text(
        f"\\documentclass{{article}}\\begin{{document}}\n{tables}\\end{{document}}"
    )
    subprocess.run(
        ["pdflatex", "-halt-on-error", "paper.tex"],
        check=True,
        capture_output=True,
        stdin=subprocess.DEVNULL,
    )


def test_the_steps_page_replays_the_kernel(mazebench, browse):
    mazebench("gen", "--size=15", "--braid=1", "-o", "<script>.png")
    answer = mazebench.solve("<script>.png", "--kernel=astar", "--graph=grid", "--steps=steps.html")
    page = Path("steps.html").read_text()
    events = json.loads(re.search(r'application/json">(.*?)</script>', page)[1])["events"]
    assert sum(event[0] == 1 for event in events) == answer["settled"]
    for action, step in (
        ("step.click(); step.click(); back.click()", 1),
        ("speed.value = 12; play.click()", answer["settled"]),
    ):
        controls = "const [step, back, speed, play] = ['step', 'back', 'speed', 'play'].map(byId);"
        Path("driven.html").write_text(f"{page}<script>{{ {controls} {action} }}</script>")
        assert f"Step {step} of {answer['settled']}:" in browse("driven.html")


def contents(folder="."):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def test_a_report_touches_only_what_it_made(mazebench):
    mazebench("gen", "--size=21", "-o", "maze-1.png")
    mazebench.run("--maze=maze-1.png", "--stage=search")
    users = contents()
    mazebench("report", "out.json", "-o", ".")
    assert Path("maze-2.png").exists() and Path("ranking-1.svg").exists()
    Path("ranking-1.csv").write_text("edited")
    mazebench("report", "out.json", "-o", ".", "--filter=astar")
    assert not Path("ranking-1.svg").exists()
    assert contents().items() >= (users | {"ranking-1.csv": b"edited"}).items()

    Path("index.html").write_text("mine")
    before = contents()
    assert "index.html is not as a report left it" in mazebench.refusal(
        "report", "out.json", "-o", "."
    )
    assert contents() == before


def test_a_report_that_cannot_be_written_leaves_the_last_one(mazebench):
    mazebench.run("--maze=eller:size=21", "--stage=search")
    mazebench("report", "out.json", "-o", "report", "--filter=astar")
    before = contents("report")
    mazebench.refusal(
        "report",
        "out.json",
        "-o",
        "report",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (60_000, 60_000)),
    )
    assert contents("report") == before


def drawing_into(folder):
    """How many processes have this folder among their arguments."""
    count = 0
    for path in Path("/proc").glob("[0-9]*/cmdline"):
        with suppress(OSError):
            count += str(folder).encode() in path.read_bytes()
    return count


def test_nothing_outlives_a_killed_report(mazebench, tmp_path):
    mazebench.run("--maze=eller:size=21,seed=1..3", "--trace=hold:size=9", "--queue=all")
    folder = tmp_path / "report"
    with subprocess.Popen([mazebench.program, "report", "out.json", "-o", folder]) as process:
        wait_until(lambda: drawing_into(folder) >= 3)
        process.kill()
    wait_until(lambda: drawing_into(folder) == 0)
    assert contents(folder) == {}


def test_a_report_shows_the_maze_and_the_run_that_were_measured(mazebench):
    mazebench("gen", "--size=21", "-o", "m.png")
    first = mazebench.run("--maze=m.png", "--stage=search", out="a.json")
    first["context"]["date"] = "the day before"
    Path("b.json").write_text(json.dumps(first))
    mazebench("gen", "--size=21", "--seed=2", "-o", "m.png")
    mazebench("report", "a.json", "b.json", "-o", "report")
    page = Path("report/index.html").read_text()
    assert "no picture of m.png" in page and not list(Path("report").glob("maze-*"))
    assert "the day before" not in page


def test_a_finding_says_what_it_leaves_out(mazebench):
    queues = ("--queue=binary", "--queue=4-ary", "--queue=radix")
    mazebench.run("--trace=hold:size=9", "--trace=heapsort:size=9", "--trace=mixed:size=9", *queues)
    assert "Left out, as not all of these ran it: mixed:size=9" in mazebench.last.stdout
    mazebench("report", "out.json", "-o", "report")
    findings = re.findall(r"<li>(.*?)</li>", Path("report/index.html").read_text())
    whole, part = (
        next(text for text in findings if text.startswith(f"Queues on {title} workloads"))
        for title in ("all", "2 of the 3")
    )
    assert "Not ranked: radix (not applicable on mixed:size=9)" in whole
    assert "This leaves out mixed:size=9" in part
