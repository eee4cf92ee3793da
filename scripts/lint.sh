#!/usr/bin/env bash
# Lints the named files and folders, or the whole project. Needs a finished build.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
PATH=$root/node_modules/.bin:$PATH
failed=()

places=()
for place in "${@:-$root}"; do
  places+=("$(realpath --canonicalize-existing --relative-to="$root" "$place")")
done
cd "$root"
mapfile -t files < <(
  find "${places[@]}" \( -name node_modules -o -name .git -o -path './build' -o -path './build-*' \) \
    -prune -o -type f -print | sed 's|^\./||' | sort
)

matching() {
  printf '%s\n' "${files[@]}" | grep -E "$1" || true
}

# check NAME PATTERN COMMAND…: runs the command on the files that match, if there are any.
check() {
  local name=$1 chosen
  mapfile -t chosen < <(matching "$2")
  shift 2
  [[ ${#chosen[@]} -gt 0 ]] || return 0
  echo "lint: $name"
  "$@" "${chosen[@]}" || failed+=("$name")
}

clang_tool() {
  command -v "$1-14" || command -v "$1"
}

# Sources for other systems are not in this build, so clang-tidy has no flags for them.
tidy() {
  local file
  for file in "$@"; do
    if grep -qF "/$file\"" build/compile_commands.json; then echo "$file"; fi
  done | xargs -r -P 2 -n 1 "$(clang_tool clang-tidy)" -p build --quiet --warnings-as-errors='*' \
    2> >(grep -v 'warnings\? generated\.$' >&2)
}

# tsc checks a whole project, whichever of its files were named.
types() {
  tsc -p "$1"
}

check clang-format '\.[ch]$' "$(clang_tool clang-format)" --dry-run --Werror
check layering '\.[ch]$' node scripts/check-layers.js
check 'the Windows layer compiles' '^engine/os/windows/.*\.c$' installers/windows/compile.sh
check shellcheck '\.(sh|bash)$|^dev$|^\.ci/run$' shellcheck
check eslint '\.js$' eslint --max-warnings 0
check 'page script types' '^(engine/page/js|sites)/.*\.[jt]s$' types tsconfig.json
check 'extension types' '^extension/.*\.[jt]s$' types tsconfig.extension.json
check 'Node script types' '^(scripts/.*|eslint\.config)\.js$' types tsconfig.node.json
check clang-tidy '\.c$' tidy

if [[ ${#failed[@]} -gt 0 ]]; then
  printf 'lint failed: %s\n' "${failed[@]}" >&2
  exit 1
fi
