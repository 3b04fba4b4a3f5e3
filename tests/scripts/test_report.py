import csv
import html
import json
import re
import resource
import subprocess
import xml.etree.ElementTree as ET
from contextlib import suppress
from pathlib import Path

from conftest import wait_until

AWKWARD = "=<b>$a_1$,50%&\\"


def typeset(folder, width=None):
    """Returns the number of pages, if every table fits."""
    tables = "".join(f"\\input{{{path}}}\n\n" for path in Path(folder).glob("*.tex"))
    setting = f"\\setlength{{\\textwidth}}{{{width}}}" * bool(width)
    Path("paper.tex").write_text(
        f"\\documentclass{{article}}{setting}\\begin{{document}}\n{tables}\\end{{document}}"
    )
    command = ["pdflatex", "-halt-on-error", "paper.tex"]
    log = subprocess.check_output(command, stdin=subprocess.DEVNULL).decode(errors="replace")
    assert "Overfull" not in log
    return int(re.search(r"\((\d+) page", log)[1])


def first_screen(folder="report"):
    page = Path(folder, "index.html").read_text()
    return html.unescape(page[page.index("<h1>") : page.index("<nav>")])


def sheet(path):
    return list(csv.DictReader(Path(path).read_text().splitlines()))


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
        "--rename=radix=_radix\a\x85" + "W" * 90 + "漢字",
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
    assert typeset("report", "3.3in") >= 1
    for path in Path("report").glob("*.svg"):
        ET.parse(path)
    assert not any(b"\a" in path.read_bytes() for path in Path("report").glob("*.md"))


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


def test_a_report_shows_only_the_maze_that_was_measured(mazebench):
    mazebench("gen", "--size=21", "-o", "m.png")
    mazebench.run("--maze=m.png", "--stage=search")
    mazebench("gen", "--size=21", "--seed=2", "-o", "m.png")
    mazebench("report", "out.json", "-o", "report")
    page = Path("report/index.html").read_text()
    assert "no picture of m.png" in page and not list(Path("report").glob("maze-*"))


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


def with_times(results, name, time_of):
    """The same results with times that are known, saved as `name`."""
    for row in results["benchmarks"]:
        row["real_time"] = time_of(row) * (1 + 0.001 * row.get("repetition_index", 0))
    Path(name).write_text(json.dumps(results))


def test_a_study_of_two_keys_is_one_section_that_says_who_wins_where(mazebench):
    points = [(size, braid) for size in (21, 41, 81) for braid in (0, 0.5)]
    mazes = (f"--maze=eller:size={size},braid={braid},seed=1..2" for size, braid in points)
    results = mazebench.run(*mazes, "--stage=search", "--kernel=dijkstra", "--kernel=astar")

    def time_of(row):
        return row["size"] * 1e6 * (2 if (row["kernel"] == "astar") == (row["braid"] > 0) else 1)

    with_times(results, "out.json", time_of)
    mazebench("report", "out.json", "-o", "report")
    assert Path("report/index.html").read_text().count(">Sweep of eller:size=21/41/81,") == 2
    assert len(list(Path("report").glob("ranking-*.svg"))) == 1
    assert all(Path(f"report/{name}.svg").exists() for name in ("winners-1", "sweep-1", "sweep-2"))
    rows = sheet("report/sweep-1.csv")
    assert [(int(row["size"]), float(row["braid"])) for row in rows] == points
    assert [row["fastest"] for row in rows] == ["astar/radix", "dijkstra/bucket"] * 3
    assert [row["astar/radix (ms)"] for row in rows] == ["21", "42", "41", "82", "81", "162"]
    assert "astar/radix at 3" in first_screen()


def test_the_first_screen_says_where_the_baseline_stands(mazebench):
    queues = "--queue=binary", "--queue=4-ary", "--queue=radix", "--label=<trial>"
    results = mazebench.run("--trace=hold:size=9", "--trace=heapsort:size=9", *queues)
    times = {"binary": (1, 8), "4-ary": (2, 1), "radix": (9, 9), "floor": (1, 1)}
    with_times(results, "out.json", lambda r: 1e6 * times[r["queue"]][r["family"] == "heapsort"])
    mazebench("report", "out.json", "-o", "report", "--baseline=binary")
    screen = first_screen()
    for said in (
        "report: <trial>",
        results["context"]["processor"],
        results["context"]["date"][:10],
        "binary ranks 2 of 3 on all workloads. It takes 2.00× the time of the best, 4-ary",
        "on 1 of its 2 workloads: hold:size=9",
        "furthest behind on heapsort:size=9 (8.00× the time of 4-ary)",
    ):
        assert said in screen


def test_the_first_screen_tells_a_lead_a_worst_loss_and_an_absence(mazebench):
    traces = (f"--trace={name}:size=9" for name in ("hold", "heapsort", "ties", "mixed"))
    results = mazebench.run(*traces, "--queue=binary", "--queue=radix")
    radix = {"hold": 2, "heapsort": 8, "ties": 4}
    with_times(results, "out.json", lambda r: 1e6 * (r["queue"] != "radix" or radix[r["family"]]))
    mazebench("report", "out.json", "-o", "report", "--baseline=radix")
    assert "nearest on hold:size=9 (2.00×" in first_screen()
    assert "furthest behind on heapsort:size=9 (8.00×" in first_screen()
    assert "It has no time for 1 benchmark" in first_screen()
    mazebench("report", "out.json", "-o", "report", "--baseline=binary")
    assert "It is 4.00× as fast as radix" in first_screen()


def test_the_first_screen_of_a_whole_job_has_its_stages_and_its_caveats(mazebench):
    mazes = "--maze=eller:size=201", "--maze=eller:size=201,braid=1"
    results = mazebench.run(*mazes, "--kernel=dfs", "--kernel=dijkstra", "--threads=1")
    with_times(results, "out.json", lambda row: 2e6 if row.get("kernel") == "dfs" else 9e8)
    mazebench("report", "out.json", "-o", "report")
    rows = {row["stage"]: row for row in sheet("report/stages-1.csv")}
    assert (rows["gen"]["perfect: time (ms)"], len(rows)) == ("900.5", 4)
    assert rows["search/junction/dfs"]["braid 1: time (ms)"] == "2.0"
    ratio = next(
        r["length_over_shortest"]
        for r in results["benchmarks"]
        if r["braid"] and r.get("kernel") == "dfs"
    )
    assert f"the paths of dfs are {ratio - 1:.0%} longer" in first_screen()
    assert "from 1,0 to 199,200" in Path("report/index.html").read_text()


def test_a_baseline_with_longer_paths_is_told_so(mazebench):
    flags = ("--maze=eller:size=201,braid=1", "--stage=search", "--kernel=dfs", "--kernel=dijkstra")
    rows = mazebench.run(*flags)["benchmarks"]
    ratio = next(row["length_over_shortest"] for row in rows if row["kernel"] == "dfs")
    mazebench("report", "out.json", "-o", "report", "--baseline=dfs")
    assert f"Its paths are {ratio - 1:.0%} longer than the shortest" in first_screen()


def test_a_history_marks_the_real_changes_in_order_of_date(mazebench):
    results = mazebench.run("--trace=hold:size=9", "--queue=binary", "--queue=radix")
    for day, time in enumerate((100, 101, 150, 149), 1):
        results["context"] |= {"date": f"2027-01-0{day}T00:00:00+00:00", "label": f"day {day}"}
        with_times(results, f"{day}.json", lambda r, t=time: t if r["queue"] == "radix" else 120)
    mazebench("report", "3.json", "1.json", "4.json", "2.json", "-o", "report")
    assert [row["label"] for row in sheet("report/runs-1.csv")] == [f"day {n}" for n in range(1, 5)]
    (change,) = sheet("report/changes-1.csv")
    assert (change["in run"], change["ratio"], change["time"]) == ("day 3", "1.49", "slower")
    assert sheet("report/ranking-1.csv")[0]["name"] == "binary"
    assert Path("report/history-1.svg").exists()
    since_the_first = f"{1.49**0.5 - 1:+.1%} as a geometric mean, with 1 regression"
    assert since_the_first in Path("report/index.html").read_text()


def test_long_and_wide_tables_fit_an_article(mazebench):
    mazebench.run("--maze=eller:size=21,seed=1..8,weights=9", "--kernel=astar", "--queue=all")
    mazebench("report", "out.json", "-o", "report")
    assert typeset("report") > 3
    for path in Path("report").glob("*.csv"):
        for column in zip(*list(csv.reader(path.read_text().splitlines()))[1:], strict=True):
            figures = [cell for cell in column if re.fullmatch(r"[0-9.]+", cell)]
            is_numeric = len(figures) == sum(map(bool, column))
            assert len({len(cell.partition(".")[2]) for cell in figures}) <= 1 or not is_numeric
