#!/usr/bin/env bash
# Installs what the named groups of packages.txt need and this machine lacks.
# The group `browser` adds a Chromium, and `node` adds the packages of package.json.
set -euo pipefail
exec >&2

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
groups=" $* "

fail() {
  printf '%s\n' "$@"
  exit 1
}

wanted() {
  [[ $groups == *" $1 "* ]]
}

has_program() {
  command -v "$1" >/dev/null
}

is_present() {
  local kind=${1%%:*} names name
  IFS='|' read -ra names <<<"${1#*:}"
  for name in "${names[@]}"; do
    case $kind in
      program) has_program "$name" && return ;;
      library) pkg-config --exists "$name" 2>/dev/null && return ;;
      file) [[ -e $name ]] && return ;;
    esac
  done
  return 1
}

# A snap does not count: it cannot reach the temporary folders that MonoSurf makes.
has_browser() {
  local name path
  [[ -n ${MONOSURF_BROWSER:-} || -d "/Applications/Google Chrome.app" ]] && return
  for name in google-chrome-stable google-chrome chromium chromium-browser; do
    path=$(command -v "$name") || continue
    [[ $path == /snap/* ]] || grep -qI /snap/bin/ "$path" || return 0
  done
  return 1
}

as_root() {
  if [[ $EUID -eq 0 ]]; then "$@"; else sudo "$@"; fi
}

# Prints the first of A|B that apt can install.
first_offered() {
  local names name
  IFS='|' read -ra names <<<"$1"
  for name in "${names[@]}"; do
    if [[ $(LC_ALL=C apt-cache policy "$name") =~ Candidate:\ [0-9] ]]; then
      echo "$name"
      return
    fi
  done
  return 1
}

apt_install() {
  echo "Installing: $*"
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends -o DPkg::Lock::Timeout=300 "$@" >/dev/null
}

install_packages() {
  local choice package packages=()
  for choice in "$@"; do
    package=$(first_offered "$choice") || fail "apt offers no package named $choice."
    packages+=("$package")
  done
  apt_install "${packages[@]}"
}

install_chrome() {
  local file=google-chrome-stable_current_amd64.deb
  [[ $(dpkg --print-architecture) == amd64 ]] ||
    fail "This system offers Chromium only as a snap, which MonoSurf cannot use." \
      "Install another build of Chromium or Chrome, and set MONOSURF_BROWSER to its path."
  echo "This system offers Chromium only as a snap, so Google's Chrome package is used instead."
  echo "It adds Google's apt source, for updates. To use another browser, set MONOSURF_BROWSER."
  has_program curl || apt_install curl ca-certificates
  download=$(mktemp -d)
  trap 'rm -rf "$download"' EXIT
  chmod 755 "$download" # apt reads the file as its own user.
  curl --fail --location --output "$download/$file" "https://dl.google.com/linux/direct/$file"
  apt_install "$download/$file"
}

install_browser() {
  local packages
  if first_offered chromium >/dev/null; then
    mapfile -t packages < <(first_offered chromium-sandbox; first_offered chromium-headless-shell)
    apt_install chromium "${packages[@]}"
  else
    install_chrome
  fi
}

install_system_packages() {
  local group package probe missing=() browser=
  while read -r group package probe; do
    if wanted "$group" && ! is_present "$probe"; then missing+=("$package"); fi
  done <"$root/scripts/packages.txt"
  if wanted browser && ! has_browser; then browser=chromium; fi
  [[ ${#missing[@]} -gt 0 || -n $browser ]] || return 0

  echo "This machine lacks:" ${missing[@]+"${missing[@]##*|}"} $browser
  has_program apt-get ||
    fail "Those are Debian's names. Install your system's equivalents, then run this again."
  [[ $EUID -eq 0 ]] || has_program sudo ||
    fail "Installing them needs root, and there is no sudo. Install them, then run this again."
  as_root apt-get update -qq || echo "Some package lists could not be refreshed; going on."
  [[ ${#missing[@]} -eq 0 ]] || install_packages "${missing[@]}"
  [[ -z $browser ]] || install_browser
}

install_node_packages() {
  local oldest=v18.19.0 found stamp=$root/node_modules/.installed-lock.json
  found=$(node --version)
  printf '%s\n' "$oldest" "$found" | sort --version-sort --check=quiet ||
    fail "The tests need Node $oldest or newer, and this is $found. Put a newer one on PATH."
  # A linked folder belongs to another checkout, and npm would empty it.
  [[ -L $root/node_modules ]] && return
  cmp -s "$root/package-lock.json" "$stamp" && return
  echo "Installing the packages of package.json into node_modules"
  (cd "$root" && npm ci)
  cp "$root/package-lock.json" "$stamp"
}

install_homebrew_packages() {
  local list=--file=$root/installers/macos/Brewfile
  has_program brew || fail "On macOS the libraries come from Homebrew. Install that first."
  brew bundle check --no-upgrade "$list" >/dev/null || brew bundle install --no-upgrade "$list"
  ! wanted browser || has_browser || echo "MonoSurf will need Chrome, Chromium, Edge or Brave."
}

if [[ $OSTYPE == darwin* ]]; then install_homebrew_packages; else install_system_packages; fi
if wanted node; then install_node_packages; fi
