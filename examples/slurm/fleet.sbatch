#!/usr/bin/env bash
# Tests every device of every node, and merges the reports into fleet-JOB.json and .html. Arguments go to clrun.
#
#   sbatch --nodes=16 --gpus-per-node=8 fleet.sbatch --expect-devices gpu=8 --baseline known.txt
#   sbatch --nodes=16 --gpus-per-node=8 fleet.sbatch bench --strict
#SBATCH --job-name=clrun-fleet
#SBATCH --ntasks-per-node=1
#SBATCH --exclusive
#SBATCH --no-kill
set -euo pipefail

folder=fleet-$SLURM_JOB_ID
mkdir "$folder"
# One bad node must not stop the others. The merged report has the verdict.
# shellcheck disable=SC2016 # each task expands its own node's name
srun --kill-on-bad-exit=0 --no-kill --wait=0 --output="$folder/%N.log" \
  bash -c 'exec clrun "$@" --all-devices --json "$0/$SLURMD_NODENAME.json"' "$folder" "$@" || true

strict=()
[[ " $* " != *" --strict "* ]] || strict=(--strict)
code=0
clrun report "$folder"/*.json "${strict[@]}" --json "$folder.json" --html "$folder.html" || code=$?
for node in $(scontrol show hostnames); do
  [[ -f $folder/$node.json ]] || { echo "not tested: $node wrote no report; see $folder/$node.log"; code=3; }
done
exit "$code"
