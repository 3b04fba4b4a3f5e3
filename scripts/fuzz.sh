#!/usr/bin/env bash
# fuzz.sh [SECONDS [PARSER...]]: fuzzes each of our parsers under ASan and UBSan.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "$0")/setup.sh"

seconds=${1:-180}
parsers=("${@:2}")
[ "${#parsers[@]}" -gt 0 ] || parsers=(pbm greymap bitmap png text map scenario dimacs edges matrix trace spec suite)
install_packages clang-22 libclang-rt-22-dev libomp-22-dev
build build-fuzz -DCMAKE_C_COMPILER=clang-22 -DMAZEBENCH_FUZZERS=ON -DMAZEBENCH_PEERS=OFF \
    -DMAZEBENCH_SANITIZE=address,undefined,fuzzer-no-link -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS=-O1

cd "$root/build-fuzz"
for parser in "${parsers[@]}"; do
    mkdir -p "corpus/$parser"
    cp "$root/tests/fuzz/seeds/$parser"* "corpus/$parser"
    # A few bytes may rightly declare a graph of many nodes, which is checked against real memory.
    "./fuzz_$parser" -max_total_time="$seconds" -max_len=2048 -rss_limit_mb=0 -malloc_limit_mb=0 \
        -verbosity=0 -print_final_stats=1 "corpus/$parser"
done
