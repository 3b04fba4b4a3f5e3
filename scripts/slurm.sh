#!/usr/bin/env bash
# slurm.sh SHARDS FOLDER [RUN_FLAG...]: submits a run as a job array, then its merge and report.
#
# FOLDER and the command must be visible from every node. MAZEBENCH names the command, and Slurm's
# own SBATCH_* variables choose the partition, the account and the time limit.
set -euo pipefail

case "${1:-}" in
--shard-job)
    exec "$2" run --shard "$SLURM_ARRAY_TASK_ID/$3" --resume \
        --benchmark_out "$4/shard-$SLURM_ARRAY_TASK_ID.json" "${@:5}"
    ;;
--merge-job)
    status=0
    "$2" merge "$3"/shard-*.json -o "$3/results.json" || status=$?
    "$2" report "$3/results.json" -o "$3/report"
    exit "$status"
    ;;
esac

if [ "$#" -lt 2 ] || [[ ! $1 =~ ^[1-9][0-9]*$ ]]; then
    echo "usage: slurm.sh SHARDS FOLDER [RUN_FLAG...]" >&2
    exit 2
fi
shards=$1
folder=$(realpath -m "$2")
shift 2
built=$(dirname "$0")/../build/mazebench
[ -x "$built" ] || built=mazebench
if ! mazebench=$(command -v "${MAZEBENCH:-$built}"); then
    echo "cannot find mazebench; name it with MAZEBENCH" >&2
    exit 2
fi
mazebench=$(realpath "$mazebench")

# A bad flag should fail here, and not on every node.
"$mazebench" run "$@" --benchmark_list_tests >/dev/null
mkdir -p "$folder"
logs=${folder//%/%%}
array=$(sbatch --parsable --job-name mazebench --array "0-$((shards - 1))" --exclusive --mem 0 \
    --output "$logs/shard-%a.log" "$0" --shard-job "$mazebench" "$shards" "$folder" "$@")
merge=$(sbatch --parsable --job-name mazebench-merge --dependency "afterany:${array%%;*}" \
    --output "$logs/merge.log" "$0" --merge-job "$mazebench" "$folder")
echo "Submitted jobs $array and $merge. The report will be $folder/report/index.html"
