#!/usr/bin/env bash
# prefix.sh install|uninstall [PREFIX]: copies a finished build to a prefix, or takes it out again.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=${MONOSURF_BUILD:-$root/build}
prefix=${2:-$HOME/.local}
[[ $1 == uninstall ]] || mkdir -p "$prefix"
prefix=$(cd "$prefix" && pwd)
# One path a line, from the prefix.
record=$prefix/share/monosurf/installed-files.txt

# Takes such paths on stdin.
remove_files() {
  local file
  while IFS= read -r file; do rm -f -- "$prefix/$file"; done
}

# A desktop's PATH may lack the prefix, and it then hides the entry.
point_desktop_entry() {
  local entry=$prefix/share/applications/ai.monolex.MonoSurf.desktop program text
  [[ -f $entry ]] || return 0
  program=$(sed -e 's/["`$\\]/\\&/g' -e 's/\\/&&/g' -e 's/%/&&/g' <<<"$prefix/bin/monosurf-tray")
  text=$(grep -v '^Exec=' "$entry")
  printf '%s\nExec="%s"\n' "$text" "$program" >"$entry"
}

install() {
  local file files
  files=$(
    cmake --install "$build" --prefix "$prefix" --strip |
      sed -En 's/^-- (Installing|Up-to-date): //p' |
      while IFS= read -r file; do [[ -d $file ]] || echo "${file#"$prefix"/}"; done
  )
  # An older release may have had files that this one has not.
  if [[ -f $record ]]; then { grep -vxF -e "$files" "$record" || true; } | remove_files; fi
  echo "$files" >"$record"
  point_desktop_entry

  echo "Installed MonoSurf in $prefix."
  if [[ $(command -v monosurf) -ef $prefix/bin/monosurf ]]; then
    echo "Start with: monosurf --help"
  else
    echo "Put $prefix/bin first on your PATH, then start with: monosurf --help"
  fi
}

uninstall() {
  if [[ ! -f $record ]]; then
    echo "./dev install has put nothing in $prefix." >&2
    exit 1
  fi
  remove_files <"$record"
  rm "$record"
  find "$prefix/share/monosurf" "$prefix/share/doc/monosurf" -depth -type d -empty -delete
  echo "Removed MonoSurf from $prefix. Your profiles and logins are kept: see docs/install.md."
}

"$1"
