#!/usr/bin/env bash
# Installs what is missing, builds, runs `mazebench run` with these arguments, and makes the report.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "$0")/setup.sh"

extra=() results='' previous=''
for argument in "$@"; do
    case "$previous=$argument" in
    --suite=peers | --suite=general | *=--suite=peers | *=--suite=general) extra=("${peer_packages[@]}") ;;
    --benchmark_out=* | -o=*) results=$argument ;;
    *=--benchmark_out=*) results=${argument#*=} ;;
    *.cpp | *.cpp:*) extra+=(g++) ;;
    esac
    previous=${argument%%=*}
    [ "$previous" = "$argument" ] || previous=''
done
install_packages "${extra[@]}"
build build
mazebench=$root/build/mazebench

started=$(mktemp)
trap 'rm -f "$started"' EXIT
status=0
"$mazebench" run "$@" || status=$?

if [ -z "$results" ] && [ -d results ]; then
    results=$(find results -maxdepth 1 -name '*.json' -newer "$started" | sort | tail -n 1)
fi
if [ "$status" -le 1 ] && [ -f "$results" ] && [ "$(head -c 1 "$results")" = '{' ]; then
    page=$("$mazebench" report "$results" -o "${results%.json}-report")
    echo "The report is $page" >&2
fi
exit "$status"
