#!/bin/sh
# One shard of a sweep for each task of an array. Its arguments are those of `throng sweep`.
#
#   job=$(sbatch --parsable sweep.sbatch uploads --require-gpu)
#   sbatch --dependency=afterany:$job --wrap "throng merge sweep-$job/* --out uploads"
#
# The array must count from 0 in steps of 1. A task that is requeued resumes its shard.
#SBATCH --job-name=throng-sweep
#SBATCH --array=0-3
#SBATCH --gres=gpu:1
#SBATCH --cpus-per-task=2
#SBATCH --time=1:00:00
#SBATCH --requeue
set -eu

# Vulkan ignores CUDA_VISIBLE_DEVICES, so without a UUID every shard on a node would take its first GPU.
gpu=${CUDA_VISIBLE_DEVICES:-}
gpu=${gpu%%,*}
case $gpu in
MIG-*) echo "This task has a MIG slice, which has no Vulkan: ask for a whole GPU." >&2 && exit 4 ;;
GPU-*) ;;
*)
	if [ -n "$gpu" ] && command -v nvidia-smi >/dev/null; then
		gpu=$(nvidia-smi --query-gpu=uuid --format=csv,noheader --id="$gpu")
	elif gpu= && [ "$("${THRONG:-throng}" devices | grep -c '^[0-9].*(discrete)$')" -gt 1 ]; then
		echo "This task sees several GPUs, and cannot tell which is its own: set ConstrainDevices=yes in cgroup.conf." >&2
		exit 4
	fi
	;;
esac

exec "${THRONG:-throng}" sweep "$@" ${gpu:+--device "${gpu#GPU-}"} \
	--shard "$SLURM_ARRAY_TASK_ID/$SLURM_ARRAY_TASK_COUNT" \
	--out "sweep-$SLURM_ARRAY_JOB_ID/$SLURM_ARRAY_TASK_ID"
