import json
import subprocess
from pathlib import Path

SLOW_POP = (
    "static QueueEntry queue_pop(Queue *queue) {",
    "static QueueEntry queue_pop(Queue *queue) { for (volatile int i = 0; i < 900; i = i + 1) {}",
)
GATE = "--trace=hold:size=9", "--benchmark_repetitions=3", "--benchmark_format=json"


def verdicts(mazebench):
    return {row["name"]: row["verdict"] for row in json.loads(mazebench.last.stdout)["benchmarks"]}


def test_a_slower_heap_fails_the_gate_and_a_faster_one_passes(mazebench):
    quick, slow = mazebench.heap("quick.c"), mazebench.heap("slow.c", SLOW_POP)
    results = mazebench.run(*GATE, slow, "--against=quick.c", "--benchmark_filter=slow", status=1)
    assert verdicts(mazebench) == {"queue/hold:size=9/slow": "slower"}
    new, old = results["benchmarks"][0], results["against"]["benchmarks"][0]
    assert new["queue"] == old["queue"] == "slow" and new["real_time"] > 2 * old["real_time"]
    mazebench.run(*GATE, quick, "--against=slow.c")
    assert verdicts(mazebench) == {"queue/hold:size=9/quick": "faster"}


def test_a_wrong_heap_fails_the_gate(mazebench):
    mazebench.heap("old.c")
    broken = mazebench.heap("new.c", (SLOW_POP[0], SLOW_POP[0] + " queue->entries[0].key = 1;"))
    mazebench.run(*GATE, broken, "--against=old.c", status=1)
    assert list(json.loads(mazebench.last.stdout)["lost"]) == ["queue/hold:size=9/new"]
    assert "needs its new version" in mazebench.refusal("run", "--against=old.c")


def test_a_search_is_gated_and_each_version_keeps_its_commit(mazebench):
    def git(*words):
        identity = "-c", "user.name=test", "-c", "user.email=test@example.org"
        return subprocess.check_output(["git", *identity, *words], text=True).strip()

    flag = mazebench.search("mine.c")
    git("init", "-q")
    git("add", "mine.c")
    git("commit", "-qm", "first")
    git("worktree", "add", "-q", "base")
    Path("mine.c").write_text(Path("mine.c").read_text() + "\n")
    flags = "--maze=eller:size=41", "--against=base/mine.c", "--threshold=900%"
    results = mazebench.run(flag, *flags)
    assert {row["kernel"] for row in results["benchmarks"]} == {"mine"}
    commit = git("rev-parse", "HEAD")
    assert results["context"]["commits"] == {"mine": f"{commit}-dirty"}
    assert results["against"]["context"]["commits"] == {"mine": commit}
