#!/usr/bin/env bash
# Installs what is missing, builds, and runs every test, plainly and under ASan and UBSan.
# Set MAZEBENCH_CORPUS to a folder of inputs with known answers to check those too.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "$0")/setup.sh"

install_packages "${peer_packages[@]}" libcriterion-dev python3-pytest python3-scipy \
    valgrind libbenchmark-tools chromium locales texlive-latex-base
build build-test -DMAZEBENCH_TESTS=ON -DCMAKE_COMPILE_WARNING_AS_ERROR=ON
build build-sanitize -DMAZEBENCH_TESTS=ON -DMAZEBENCH_PEERS=OFF \
    -DMAZEBENCH_SANITIZE=address,undefined -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS=-O1

"$root/build-test/unit_tests"
"$root/build-sanitize/unit_tests"
# Debian's Python packages belong to the system's Python.
MAZEBENCH_BUILD=$root/build-test /usr/bin/python3 -B -m pytest -q -rs -p no:cacheprovider "$root/tests" "$@"
