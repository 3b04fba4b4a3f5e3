import csv
from pathlib import Path

import pytest
from conftest import by_queue

HOLD = ("--trace=hold:size=300", "--queue=binary")
BLOCK = 16 << 20
CREATE, DESTROY = "(void)id_count;", "free(queue);"


def declaring(text):
    return "struct Queue {", f"{text}\nstruct Queue {{"


ON_A_THREAD = """#include <pthread.h>
static void *volatile block;
static void *grow(void *unused) { block = malloc(16 << 20); return unused; }"""


@pytest.mark.parametrize(
    "edits",
    [
        [(CREATE, "void *volatile block = malloc(16 << 20); free(block);")],
        [
            (CREATE, "void *block; if (!posix_memalign(&block, 64, 16 << 20)) keep(block);"),
            declaring("static void keep(void *volatile block) { free(block); }"),
        ],
        [declaring("static volatile char block[16 << 20];"), (CREATE, "block[0]++;")],
        [
            declaring("static void *volatile pool;"),
            (CREATE, "pool = pool ? pool : malloc(16 << 20);"),
        ],
        [
            declaring(ON_A_THREAD),
            (CREATE, "pthread_t id; pthread_create(&id, 0, grow, 0); pthread_join(id, 0);"),
            (DESTROY, "free(queue); free(block);"),
        ],
    ],
    ids=["within an operation", "aligned", "static", "a pool that it keeps", "on its own thread"],
)
def test_every_kind_of_memory_is_counted(mazebench, edits):
    searches = ("--maze=eller:size=41", "--stage=search", "--kernel=dijkstra", "--kernel=astar")
    results = mazebench.run(*HOLD, *searches, mazebench.heap("heap.c", *edits))
    peaks = [row["queue_peak_bytes"] for row in results["benchmarks"] if row["queue"] == "heap"]
    assert len(peaks) == 3 * 6 and all(BLOCK <= peak < BLOCK + 50_000 for peak in peaks)
    assert by_queue(results)["binary"]["queue_peak_bytes"] < 50_000


def test_every_form_of_new_is_counted(mazebench):
    source = (mazebench.shared / "examples/example_heap.cpp").read_text()
    blocks = """struct alignas(256) Wide { char bytes[1 << 20]; };
        Wide *volatile one = new Wide, *volatile many = new (std::nothrow) Wide[2];
        char *volatile plain = new char[1 << 20];
        delete one; delete[] many; delete[] plain;
        return new Queue;"""
    Path("heap.cpp").write_text(source.replace("return new Queue;", blocks))
    peak = by_queue(mazebench.run(*HOLD, "--queue=./heap.cpp"))["heap"]["queue_peak_bytes"]
    assert peak == 4 << 20


def mapping(mazebench, unmaps):
    return mazebench.heap(
        "heap.c",
        declaring("#include <sys/mman.h>\nstatic void *block;"),
        (CREATE, "block = mmap(0, 16 << 20, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);"),
        (DESTROY, DESTROY + "munmap(block, 16 << 20);" * unmaps),
    )


def test_mapped_memory_is_shown_as_unknown(mazebench):
    results = mazebench.run(*HOLD, mapping(mazebench, unmaps=True))
    row = by_queue(results)["heap"]
    assert row["mapped_bytes"] == BLOCK and not {"queue_peak_bytes", "max_bytes_used"} & row.keys()
    lines = [line for line in mazebench.last.stdout.splitlines() if "heap" in line]
    assert len(lines) == 3 and all("unknown" in line for line in lines)
    mazebench("report", "out.json", "-o", "report")
    table = csv.DictReader(Path("report/ranking-1.csv").read_text().splitlines())
    assert {row["name"] for row in table if row["peak (kB)"] == "unknown"} == {"heap"}


@pytest.mark.parametrize("leak", ["malloc", "mmap"])
def test_a_leak_is_named_and_costs_no_rival(mazebench, leak):
    queue = (
        mapping(mazebench, unmaps=False)
        if leak == "mmap"
        else mazebench.heap("heap.c", ("free(queue->entries);", ""))
    )
    results = mazebench.run(*HOLD, queue, status=1)
    (entry,) = results["not_measured"]
    assert entry["queue"] == "heap" and "it leaks" in entry["reason"]
    assert "binary" in by_queue(results)


def test_a_heap_needs_the_same_bytes_as_a_file(mazebench):
    source = Path(__file__).parents[2] / "kernels/queues/4-ary.c"
    rows = by_queue(
        mazebench.run("--trace=heapsort:size=50000", "--queue=4-ary", f"--queue={source}")
    )
    assert rows["4-ary"]["queue_peak_bytes"] == rows["4-ary-file"]["queue_peak_bytes"]


def test_generating_counts_its_working_memory(mazebench):
    row = mazebench.run("--maze=kruskal:size=1001", "--stage=gen")["benchmarks"][0]
    assert row["state_bytes"] > 50_000 and 1001**2 / 8 < row["graph_bytes"] < 1001**2 / 7


def test_a_peer_is_charged_for_coordinates_only_if_it_reads_them(mazebench):
    results = mazebench.run("--maze=eller:size=401", "--stage=search", "--kernel=peers")
    rows = {row["kernel"]: row for row in results["benchmarks"]}
    extra = rows["boost-astar"]["graph_bytes"] - rows["boost-dijkstra"]["graph_bytes"]
    assert 8 <= extra / rows["boost-astar"]["nodes"] < 10
    assert rows["std-dijkstra"]["graph_bytes"] / rows["boost-astar"]["nodes"] < 25
