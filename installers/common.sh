# Sourced by each script that makes an installer from a finished build.
# shellcheck shell=bash disable=SC2034
set -euo pipefail
umask 022

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=${MONOSURF_BUILD:-$root/build}
dist=${MONOSURF_DIST:-$build/dist}
version=$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$build/CMakeCache.txt")
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
mkdir -p "$dist"

# stage_components PREFIX COMPONENT…
stage_components() {
  local prefix=$1 component
  shift
  for component in "$@"; do
    cmake --install "$build" --prefix "$prefix" --component "$component" --strip >/dev/null
  done
}

# Moves finished files to $dist, and prints where they are.
deliver() {
  local file
  for file in "$@"; do
    mv -f "$file" "$dist/"
    echo "$dist/${file##*/}"
  done
}
