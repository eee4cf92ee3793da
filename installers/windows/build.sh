#!/usr/bin/env bash
# Cross-builds MonoSurf for 64-bit Windows into build/windows, and puts the DLLs that its programs
# need beside them in bin. Arguments are options for CMake.
set -euo pipefail
# shellcheck source=installers/windows/toolchain.sh
source "$(dirname "${BASH_SOURCE[0]}")/toolchain.sh"
build=$root/build/windows

imports_of() {
  $target-objdump -p "$@" | sed -n 's/.*DLL Name: //p'
}

# The libraries that are loaded on first use, and so are in no table of imports.
lazy_libraries() {
  grep -o 'MS_LIBRARY_[A-Z_]*=[^ ]*' "$build/compile_commands.json" | grep -o '[^"]*\.dll' | sort -u
}

# Copies these DLLs, and those that they import. One that is in none of our folders is the system's.
gather() {
  local name folder imports
  for name in "${@,,}"; do
    [[ ! -e $build/bin/$name ]] || continue
    for folder in "$built/bin" "$ready/bin" "$(dirname "$($target-gcc -print-libgcc-file-name)")"; do
      [[ -f $folder/$name ]] || continue
      cp "$folder/$name" "$build/bin/"
      [[ $folder == "$ready/bin" ]] || $target-strip "$build/bin/$name"
      mapfile -t imports < <(imports_of "$folder/$name")
      gather "${imports[@]}"
      break
    done
  done
}

"$here/libraries.sh"
cmake -S "$root" -B "$build" -G Ninja --log-level=WARNING --toolchain "$cache/tools/toolchain.cmake" "$@"
cmake --build "$build" --parallel "$jobs"

find "$build/bin" -name '*.dll' ! -name libmonosurf.dll -delete
mapfile -t needed < <(imports_of "$build"/bin/*.exe; lazy_libraries)
gather "${needed[@]}"
