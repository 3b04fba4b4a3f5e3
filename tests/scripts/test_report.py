import csv
import html
import json
import re
import subprocess
from pathlib import Path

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
