#!/usr/bin/env bash
# A tour of the real program against a site on loopback, in a throwaway data folder.
set -euo pipefail

demo=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
build=$demo/../build
scratch=$(mktemp -d)
plugin=$scratch/data/sites/bookshop.test.json
readonly REFUSED=5 LOGIN_NEEDED=6

if [[ -t 1 && -z ${NO_COLOR:-} ]]; then bold=$'\e[1m' dim=$'\e[2m' plain=$'\e[0m'; fi

say() {
  printf '\n%s# %s%s\n' "${dim:-}" "$*" "${plain:-}"
}

# expect CODE ARG…: shows a monosurf command, runs it, and ends the demo on another exit code.
expect() {
  local expected=$1 code=0 word shown=
  shift
  for word in "$@"; do
    if [[ $word == *' '* ]]; then shown+=" '$word'"; else shown+=" $word"; fi
  done
  printf '%s$ monosurf%s%s\n' "${bold:-}" "$shown" "${plain:-}"
  "$build/bin/monosurf" "$@" </dev/null 2>&1 || code=$?
  if [[ $code -ne $expected ]]; then
    echo "The demo failed: that command ended with exit $code, not $expected." >&2
    exit 1
  fi
}

start_site() {
  local port
  mkfifo "$scratch/port"
  (cd "$demo/site" && exec "$build/demo/demo-server") >"$scratch/port" &
  server=$!
  read -r port <"$scratch/port"
  # Every host name leads to our server, so the browser reaches no network.
  export MONOSURF_BROWSER_ARGS="${MONOSURF_BROWSER_ARGS:-} --no-proxy-server \
    '--host-resolver-rules=MAP * 127.0.0.1:$port'"
}

clean_up() {
  "$build/bin/monosurf" stop >/dev/null 2>&1 || true
  [[ -z ${server:-} ]] || kill "$server" 2>/dev/null || true
  rm -rf "$scratch"
}

export MONOSURF_HOME=$scratch/data
# With no session bus, the demo leaves no key in your keyring.
export DBUS_SESSION_BUS_ADDRESS=disabled:
unset MONOSURF_PROFILE
trap clean_up EXIT
start_site
(umask 077 && mkdir -p "$MONOSURF_HOME/sites")

say "A small bookshop is now served on this machine. MonoSurf reads any page in a real browser."
expect 0 browse http://bookshop.test/ --markdown

say "A plugin, one JSON file, turns a site into commands. It cannot run until you sign it."
cp "$demo/bookshop.test.json" "$plugin"
expect $REFUSED bookshop.test shelf
expect 0 sites sign bookshop.test

say "Now the site is a command."
expect 0 bookshop.test shelf --limit 3

say "It takes arguments, and answers scripts in JSON, JSONL, CSV or Markdown."
expect 0 bookshop.test search 'H. G. Wells' --format csv
expect 0 bookshop.test search moby --json

say "Your orders are behind a login."
expect $LOGIN_NEEDED bookshop.test orders

say "A profile keeps logins. In a profile, no site can be used until you grant it."
expect 0 profile new me
expect $REFUSED bookshop.test orders

say "Hand the login over. On a desktop that is 'monosurf login', or Sync; here, an exported file."
cd "$demo"
expect 0 cookies import bookshop.test cookies.txt
expect 0 grant bookshop.test --for 2h

say "The command now runs as you, and the log shows how it came to."
expect 0 bookshop.test orders
expect 0 audit

say "Someone edits the plugin behind your back. It no longer runs."
sed 's|/search?q=|/buy?q=|' "$plugin" >"$scratch/edited.json"
mv "$scratch/edited.json" "$plugin"
expect $REFUSED bookshop.test search moby

say "That is the tour. With a network, try: ./dev run news.ycombinator.com top --limit 5"
