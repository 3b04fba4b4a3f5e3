import json
import os
import re
import statistics
from pathlib import Path

import pytest

ONE = "--trace=hold:size=9", "--queue=binary", "--benchmark_filter=binary"


def kinds(results):
    return [row.get("aggregate_name", "sample") for row in results["benchmarks"]]


def test_aggregates_only_is_an_export_and_the_samples_are_kept(mazebench):
    export = mazebench.run(*ONE, "--benchmark_report_aggregates_only=true")
    whole = json.loads(Path("out.samples.json").read_text())
    assert kinds(export) == ["mean", "median", "stddev", "cv"]
    assert kinds(whole) == ["sample", "sample", *kinds(export)]
    assert export["benchmarks"] == whole["benchmarks"][2:]
    assert "NAME.samples.json" in mazebench.refusal("compare", "out.json", "out.json")
    mazebench("compare", "out.samples.json", "out.samples.json")


def test_displaying_aggregates_leaves_the_file_whole(mazebench):
    results = mazebench.run(*ONE, "--benchmark_display_aggregates_only", "--benchmark_format=json")
    assert "sample" in kinds(results) and "sample" not in kinds(json.loads(mazebench.last.stdout))


def test_a_time_unit_is_written_and_read_back(mazebench):
    results = mazebench.run(*ONE, "--benchmark_time_unit=s")
    rows = results["benchmarks"]
    assert {row["time_unit"] for row in rows} == {"s"} and 1e-5 < rows[0]["real_time"] < 1
    assert re.search(r"binary +0\.\d+ s ", mazebench.last.stdout)
    times = [row["real_time"] for row in rows[:2]]
    assert rows[-1]["real_time"] == pytest.approx(statistics.stdev(times) / statistics.mean(times))
    mazebench("merge", "out.json", "-o", "ns.json")
    again = json.loads(Path("ns.json").read_text())["benchmarks"][0]
    assert (again["time_unit"], again["real_time"]) == ("ns", pytest.approx(1e9 * times[0]))


def test_a_dry_run_takes_one_iteration(mazebench):
    results = mazebench.run(*ONE, "--benchmark_dry_run", "--benchmark_min_warmup_time=999")
    assert [row["iterations"] for row in results["benchmarks"]] == [1]
    assert any("dry run" in warning for warning in results["context"]["warnings"])


def test_colour_and_an_empty_filter(mazebench):
    for colour in ("true", "false", "auto"):
        flags = f"--benchmark_color={colour}", "--benchmark_counters_tabular=t"
        results = mazebench.run(*ONE, *flags, "--benchmark_filter=")
        assert ("\033[32m" in mazebench.last.stdout) == (colour == "true")
        assert {row["queue"] for row in results["benchmarks"]} == {"binary", "floor"}


def test_variables_are_defaults_for_the_flags(mazebench):
    variables = {"BENCHMARK_FILTER": "floor", "BENCHMARK_TIME_UNIT": "us", "BENCHMARK_OUT": "no"}
    results = mazebench.run(*ONE[:2], env=os.environ | variables)
    assert {(row["queue"], row["time_unit"]) for row in results["benchmarks"]} == {("floor", "us")}
    assert results["context"]["command"].startswith("BENCHMARK_FILTER=floor ")
    assert not Path("no").exists()
    refusal = mazebench.refusal("run", env=os.environ | {"BENCHMARK_REPETITIONS": "some"})
    assert "BENCHMARK_REPETITIONS" in refusal


def test_the_label_and_the_context_are_kept(mazebench):
    flags = "--label=nightly", "--benchmark_context=branch=a=b,compiler=mine"
    context = mazebench.run(*ONE, *flags)["context"]
    assert (context["label"], context["branch"]) == ("nightly", "a=b")
    assert context["user_context"]["compiler"] == "mine" != context["compiler"]
    assert "KEY=VALUE" in mazebench.refusal("run", "--benchmark_context=branch")
