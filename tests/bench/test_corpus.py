import csv
import json

import pytest


@pytest.mark.parametrize("kernel", ["dijkstra", "astar", "bidirectional"])
def test_expected_answers(mazebench, corpus, kernel):
    with (corpus / "expected.tsv").open(encoding="utf-8") as file:
        cases = list(csv.DictReader(file, delimiter="\t"))
    assert cases
    for case in cases:
        arguments = [corpus / case["file"], *case["flags"].split(), "--kernel", kernel]
        if case["expect"].startswith("error:"):
            assert case["expect"].removeprefix("error: ") in mazebench.refusal("solve", *arguments)
        elif case["expect"] == "no path":
            assert mazebench.solve(*arguments, status=1)["outcome"] == "no path"
        else:
            assert mazebench.solve(*arguments)["length"] == int(case["expect"]), case
        for graph in ("corner", "junction") if case["corner_nodes"] else ():
            answer = mazebench.solve(*arguments, "--graph", graph)
            assert (answer["nodes"], answer["length"]) == (
                int(case[f"{graph}_nodes"]),
                int(case["expect"]),
            )


def test_everyday_forms(mazebench, corpus):
    with (corpus / "forms/expected.tsv").open(encoding="utf-8") as file:
        cases = list(csv.DictReader(file, delimiter="\t"))
    assert cases
    for case in cases:
        arguments = [corpus / "forms" / case["file"], *case["flags"].split()]
        if case["expect"].startswith("error:"):
            assert case["expect"].removeprefix("error: ") in mazebench.refusal("solve", *arguments)
            continue
        answer = mazebench.solve_or_refuse(*arguments)
        if answer is None:
            assert "refuse" in case["rule"], case
        else:
            tolerance = 0.1 if "near" in case["rule"] else 0
            assert answer["length"] == pytest.approx(int(case["expect"]), rel=tolerance), case


def test_png_suite_decodes(mazebench, corpus):
    pictures = list(corpus.glob("pngsuite/*.png"))
    assert pictures
    decoded = {}
    for picture in pictures:
        mazebench("convert", picture, "-o", "out.pbm")
        with open("out.pbm", "rb") as file:
            decoded[picture.name] = file.read()
    for name in (name for name in decoded if name.startswith("basi")):
        assert decoded[name] == decoded[name.replace("basi", "basn")], "interlacing changed it"


def test_scenarios_match_their_published_lengths(mazebench, corpus):
    scenarios = list(corpus.glob("movingai/*.scen"))
    assert scenarios
    for scenario in scenarios:
        rows = mazebench.run("--scen", scenario, "--queries=60", "--stage=search")["benchmarks"]
        assert {(row["kernel"], row["found"]) for row in rows} == {
            ("dijkstra", 60),
            ("astar", 60),
            ("bidirectional", 60),
        }


def test_every_kernel_solves_the_small_mazes(mazebench, corpus):
    for kernel in json.loads(mazebench("list", "--json").stdout)["kernels"]:
        for name, shortest in (("tiny", 15), ("small", 44), ("normal", 308)):
            answer = mazebench.solve(
                corpus / f"computerphile/{name}.png", "--kernel", kernel["name"], "--verify"
            )
            assert (
                answer["length"] == shortest if answer["optimal"] else answer["length"] >= shortest
            )
