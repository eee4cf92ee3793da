#!/usr/bin/env bash
# Usage: run.sh FOLDER SECONDS [TARGET…]. Runs the fuzzers that are built in FOLDER, one on each core.
# What they learn stays in FOLDER, and so does any input that fails.
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
cd "$1"
seconds=$2
shift 2
[[ $# -gt 0 ]] || mapfile -t targets < <(ls "$here/corpus")

fuzz() {
  mkdir -p "corpus-$1"
  if MONOSURF_HOME=$PWD/home-$1 G_SLICE=always-malloc "./fuzz-$1" "corpus-$1" "$here/corpus/$1" \
    -max_total_time="$seconds" -timeout=20 -artifact_prefix="$1-" >"$1.log" 2>&1; then
    echo "$1: $(tail -n 1 "$1.log")"
  else
    echo "$1 failed: see $PWD/$1.log"
    return 1
  fi
}

export -f fuzz
export here seconds
# shellcheck disable=SC2016 # The inner shell expands it.
printf '%s\n' "${@:-${targets[@]}}" | xargs -P "$(nproc)" -n 1 bash -c 'fuzz "$0"'
