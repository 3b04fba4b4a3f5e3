"""The first screen: what was run, where and when, and the answer."""

from collections.abc import Iterator

from columns import Column, Value, sizes, texts, times
from exhibit import Table
from findings import comparison_findings, ranking_findings
from history import history_findings
from model import Analysis, Row, grouped, pooled_time, search_name, stage_name
from standing import standing, standing_tables
from sweeps import sweep_findings
from words import counted, listed, moment

MOST_MAZES, MOST_STAGES = 3, 24  # in the table of stages
STAGES = ("gen", "decode", "build", "prepare", "search")


def facts(analysis: Analysis) -> dict[str, str]:
    def distinct(values: Iterator[str]) -> str:
        return listed([value for value in dict.fromkeys(values) if value])

    def settings(key: str, form: str) -> str:
        return "; ".join(
            dict.fromkeys(form.format(*item) for run in runs for item in run.get(key, {}).items())
        )

    runs = list(analysis.runs.values())
    subjects = {
        kind: len({row[kind] for row in analysis.benchmarks if kind in row})
        for kind in ("maze", "workload")
    }
    on = listed([counted(count, kind) for kind, count in subjects.items() if count])
    found = {
        "Measured": counted(len(analysis.benchmarks), "benchmark") + f", on {on}" * bool(on),
        "Command": distinct(run.get("command", "") for run in runs),
        "Machine": distinct(
            f"{run.get('host_name')}: {run.get('processor')}, {run.get('num_cpus')} CPUs"
            for run in runs
        ),
        "Build": distinct(
            f"mazebench {run.get('mazebench_version')}, {run.get('compiler')}" for run in runs
        ),
        "Date": distinct(moment(run.get("date", "")) for run in runs),
        "Commit": settings("commits", "{} at {}"),
        "Context": settings("user_context", "{}: {}"),
    }
    return {name: fact for name, fact in found.items() if fact}


def warnings(analysis: Analysis) -> list[str]:
    said = [f"{text}." for run in analysis.runs.values() for text in run.get("warnings", [])]
    faults = sum(row["status"] != "not applicable" for row in analysis.not_measured)
    if faults:
        said.append(
            f"{counted(faults, 'benchmark')} failed, crashed or timed out; see Not measured."
        )
    return [f"Warning: {text}" for text in dict.fromkeys(said)]


def short_names(analysis: Analysis, mazes: dict[str, list[Row]]) -> list[str]:
    """Mazes that differ only in their braid go by that."""
    rows = [same[0] for same in mazes.values()]
    others = {tuple(map(row.get, ("generator", "size", "height", "weights"))) for row in rows}
    if (
        len(rows) == 1
        or len(others) > 1
        or "braid" not in rows[0]
        or analysis.renames.keys() & mazes
    ):
        return list(map(analysis.label, mazes))
    return [f"braid {row['braid']:g}" if row["braid"] else "perfect" for row in rows]


def step_name(row: Row) -> str:
    name = (
        f"search/{row['graph']}/{search_name(row)}" if row["stage"] == "search" else stage_name(row)
    )
    return name + str(row.get("maze_options", ""))


def peak_bytes(seeds: list[Row]) -> Value:
    if any(row["memory_unknown"] for row in seeds):
        return "unknown"
    return max((row["max_bytes_used"] for row in seeds if "max_bytes_used" in row), default=None)


def stage_tables(analysis: Analysis) -> Iterator[Table]:
    """For a run of the whole job on a few mazes."""
    rows = sorted(analysis.stage(*STAGES), key=lambda row: STAGES.index(row["stage"]))
    mazes, steps = grouped(rows, lambda row: str(row["instance_of"])), grouped(rows, step_name)
    is_whole_job = len({row["stage"] for row in rows}) > 1 and not any("sweep" in r for r in rows)
    if not is_whole_job or len(mazes) > MOST_MAZES or len(steps) > MOST_STAGES:
        return
    cells = [
        [[row for row in step if row["instance_of"] == maze] for step in steps.values()]
        for maze in mazes
    ]
    spent = [[pooled_time(seeds) if seeds else None for seeds in maze] for maze in cells]
    held = [[peak_bytes(seeds) for seeds in maze] for maze in cells]
    columns: list[Column] = [texts("stage", map(analysis.label, steps))]
    for name, own_times, own_sizes in zip(short_names(analysis, mazes), spent, held, strict=True):
        prefix = f"{name}: " * (len(mazes) > 1)
        columns.append(times(f"{prefix}time", own_times, (t for maze in spent for t in maze)))
        columns.append(sizes(f"{prefix}memory", own_sizes, (b for maze in held for b in maze)))
    caption = (
        f"Each stage's median time and peak memory, on {listed(list(map(analysis.label, mazes)))}. "
        "A search's memory includes its graph"
    )
    yield Table("stages", caption, columns)


def answer_tables(analysis: Analysis) -> list[Table]:
    return [*standing_tables(analysis), *stage_tables(analysis)]


def answers(analysis: Analysis) -> list[str]:
    """A few sentences. Every ranking has its own under Findings."""
    changes = [*comparison_findings(analysis), *history_findings(analysis)]
    if changes and not analysis.rankings:
        return changes
    if analysis.own:
        return [*changes, *(standing(analysis, rival) for rival in analysis.own)]
    winners = [*sweep_findings(analysis)[:2], *ranking_findings(analysis)][:4]
    if analysis.rankings and analysis.rankings[0]["kind"] == "overall":
        winners = ranking_findings(analysis)[:2]
    return [*changes, *winners] or ["No two rivals ran on the same workload, so nothing is ranked."]
