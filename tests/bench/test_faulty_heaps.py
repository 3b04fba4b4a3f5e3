"""What a user is told when a heap crashes, and how one is built from several files."""

import subprocess
from pathlib import Path

import pytest
from conftest import by_queue

WORK = ("--trace=hold:size=100", "--queue=binary")
POP = "size_t hole = 0;"
DIVE = (
    "struct Queue {",
    "static int dive(volatile char *up) { volatile char frame[500] = {*up};\n"
    "return *up ? dive(frame) + frame[9] : 0; }\nstruct Queue {",
)


def only_reason(results, status):
    (entry,) = results["not_measured"]
    assert entry["status"] == status and "binary" in by_queue(results)
    return entry["reason"]


@pytest.mark.parametrize(
    ("fault", "crash"),
    [
        ("*(volatile int *)8 = 1;", "Segmentation fault"),
        ("dive(&(char){1});", "stack overflow"),
    ],
)
def test_a_crash_is_named_with_the_shortest_script(mazebench, fault, crash):
    queue = mazebench.heap("heap.c", DIVE, (POP, f"{POP} if (queue->count == 2) {fault}"))
    reason = only_reason(mazebench.run(*WORK, queue, status=1), "crashed")
    assert f"pop; crashed: {crash}" in reason and reason.count("push ") == 3


def test_a_stack_overflow_on_a_workload_is_named(mazebench):
    deep = ("(void)id_count;", "dive(&(char){id_count == 100100});")
    results = mazebench.run(*WORK, mazebench.heap("heap.c", DIVE, deep), status=1)
    assert only_reason(results, "crashed").startswith("crashed: stack overflow")
    assert "hold:size=100" in results["not_measured"][0]["name"]


@pytest.mark.parametrize(
    ("fault", "finding"),
    [
        ("(void)*(volatile char *)(entries + queue->capacity);", "heap-buffer-overflow"),
        ("volatile int wide = 1 << (least.key % 64); (void)wide;", "runtime error: "),
    ],
)
def test_the_sanitizers_find_what_the_check_cannot(mazebench, fault, finding):
    queue = mazebench.heap("heap.c", (POP, POP + fault))
    reason = only_reason(mazebench.run(*WORK, queue, "--sanitize", status=1), "failed")
    line = Path("heap.c").read_text().partition(fault)[0].count("\n") + 1
    assert finding in reason and f"heap.c:{line}" in reason
    assert finding in mazebench.last.stderr


def test_sound_heaps_pass_the_sanitizers_and_are_timed_without_them(mazebench):
    queues = [f"--queue={mazebench.shared}/examples/example_heap.cpp:name=cpp"]
    unsanitized = "#ifdef __SANITIZE_ADDRESS__\nqueue->capacity += 99999;\n#endif\n"
    queues.append(mazebench.heap("heap.c", ("+ 64;\n", "+ 64;\n" + unsanitized)))
    rows = by_queue(mazebench.run(*WORK, *queues, "--sanitize"))
    assert "cpp" in rows and rows["heap"]["queue_peak_bytes"] < 10_000
    assert "of your own" in mazebench.refusal("run", *WORK, "--sanitize")


def test_sources_and_libraries_go_after_the_colon(mazebench):
    parts = ("source", "archive", "shared", "searched")
    queue = mazebench.heap(
        "heap.c",
        ("struct Queue {", "".join(f"int {part}(void);" for part in parts) + "struct Queue {"),
        ("+ 64;", "".join(f"+ {part}()" for part in parts) + ";"),
    )
    Path("source.cpp").write_text(
        '#include <string>\n#include "size.h"\nextern "C" int source() { return std::stoi(SIZE); }'
    )
    for part in parts[1:]:
        Path(f"{part}.c").write_text(f"int {part}(void) {{ return 1; }}")
    for command in (
        "mkdir one two && cc -c -fPIC archive.c && ar rcs libarchive.a archive.o",
        "cc -shared -fPIC shared.c -Wl,-soname,libshared.so -o one/libshared.so",
        "cc -shared -fPIC searched.c -o two/libsearched.so",
    ):
        subprocess.run(command, shell=True, check=True)
    queue += ":source.cpp,libarchive.a,one/libshared.so,-Ltwo,-lsearched"
    rows = []
    for size in (1000, 100000):
        Path("size.h").write_text(f'#define SIZE "{size}"')
        rows.append(by_queue(mazebench.run(*WORK, queue))["heap"])
    assert rows[0]["queue_peak_bytes"] < 50_000 and rows[1]["queue_peak_bytes"] > 1_600_000
    assert rows[0]["queue_file_checksum"] != rows[1]["queue_file_checksum"]
    assert "nor a file" in mazebench.refusal("run", *WORK, queue + ",libmissing.a")
