#!/usr/bin/env bash
# Splits one run over the tasks of an array job. Arguments go to clrun.
#
#   sbatch --wait --array=1-8 --gpus=1 shards.sbatch -d gpu --level full
#   clrun report clrun-report-*of8.json --json whole.json
#
# To repeat one task, name the whole count: CLRUN_SHARDS=8 sbatch --array=3 ...
#SBATCH --job-name=clrun
#SBATCH --array=1-4
#SBATCH --requeue
#SBATCH --open-mode=append
set -euo pipefail

# --resume lets a task that was preempted go on where it stopped.
exec clrun --shard "$SLURM_ARRAY_TASK_ID/${CLRUN_SHARDS:-$SLURM_ARRAY_TASK_COUNT}" --resume "$@"
