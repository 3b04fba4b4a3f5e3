#!/usr/bin/env bash
# Runs every threaded stage under ThreadSanitizer. Clang's OpenMP tells it of barriers; GCC's does not.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "$0")/setup.sh"

if [ "$(nproc)" -lt 2 ]; then
    echo "With one CPU there is one thread, so no race can be seen." >&2
    exit 2
fi
install_packages clang-22 libclang-rt-22-dev libomp-22-dev
build build-races -DCMAKE_C_COMPILER=clang-22 -DMAZEBENCH_PEERS=OFF -DMAZEBENCH_SANITIZE=thread \
    -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS=-O1
export TSAN_OPTIONS="ignore_noninstrumented_modules=1 halt_on_error=1"
OMP_TOOL_LIBRARIES=$(clang-22 -print-file-name=libarcher.so) # which does the telling
export OMP_TOOL_LIBRARIES
cd "$root/build-races"

mazebench() {
    ./mazebench "$@" >/dev/null
}

# Large enough for every stage to start a team, and braided enough for a frontier to be shared.
for algo in backtracker eller wilson kruskal; do
    mazebench gen --algo "$algo" --size 2001 --braid 0.5 -o maze.png
done
mazebench solve eller:size=801,braid=0.3 --kernel hierarchy --queries 200
mazebench solve eller:size=801,braid=0.3 --kernel landmarks --queries 20
mazebench solve eller:size=301,braid=0.3 --kernel subgoals --queries 20
for kernel in bidirectional bidirectional-bfs delta-stepping; do
    for graph in grid corner junction; do
        mazebench solve maze.png --kernel "$kernel" --graph "$graph"
    done
done
for kernel in wavefront cell-bfs; do
    mazebench solve maze.png --kernel "$kernel"
done
for kernel in cell-near-far delta-stepping; do
    mazebench solve maze.png --kernel "$kernel" --weights 100
done
mazebench solve maze.png --kernel bidirectional --graph grid --moves 8
mazebench solve maze.png --explored -o solved.png
mazebench solve maze.png --fit 500 -o solved.png
for format in pbm txt map; do
    mazebench convert maze.png -o "maze.$format"
    mazebench solve "maze.$format"
done
mazebench convert maze.png -o maze.gr
mazebench solve maze.gr --kernel bidirectional --start 1 --goal 200000
mazebench trace maze.png -o maze.pq
echo "No data races found"
