"""The report's units and looks, which are hard to read back from a figure."""

from types import SimpleNamespace

import pytest
from conftest import ROOT


@pytest.fixture(autouse=True)
def _report_modules(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "scripts/report")


def test_a_unit_suits_its_value():
    from words import duration, size

    assert [size(count) for count in (999, 999.6, 903_047_000)] == ["999 B", "1 kB", "903 MB"]
    assert [duration(ns) for ns in (12, 1500, 4e12)] == ["12 ns", "1.5 µs", "4000 s"]


def test_no_two_rivals_look_alike_and_ours_keep_their_looks():
    from style import Style

    def looks(queues):
        rows = [{"stage": "queue", "queue": queue} for queue in queues]
        return Style(SimpleNamespace(width=None, stage=lambda _: [], benchmarks=rows, own=[])).looks

    many = looks([*(f"heap-{number}" for number in range(80)), "radix"])
    assert len({(look["color"], look["marker"]) for look in many.values()}) == len(many) > 80
    assert many["radix"] == looks(["radix"])["radix"]
