#!/usr/bin/env bash
# Compiles the named C files for Windows, with warnings as errors, and keeps nothing. It needs only
# clang and MinGW's headers: those of the libraries are this machine's.
set -euo pipefail
# shellcheck source=installers/windows/toolchain.sh
source "$(dirname "${BASH_SOURCE[0]}")/toolchain.sh"

headers=$(mktemp -d)
trap 'rm -r "$headers"' EXIT
glib_config >"$headers/glibconfig.h"
ln -s "$(pkg-config --variable=includedir libsodium)"/sodium{,.h} "$headers/"

printf '%s\0' "$@" | xargs -0 -P "$jobs" -n 1 "$(command -v clang-14 || command -v clang)" \
  --target=$target -nostdlibinc -isystem /usr/share/mingw-w64/include -isystem "$headers" \
  -isystem "$(pkg-config --variable=includedir glib-2.0)/glib-2.0" -I "$root/engine" \
  -D_WIN32_WINNT=0x0A00 -DMS_PROGRAM_SUFFIX='".exe"' \
  -Wall -Wextra -Wshadow -Wno-missing-field-initializers -Werror -c -o /dev/null
