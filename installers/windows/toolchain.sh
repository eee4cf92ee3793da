# Sourced by the scripts of this folder: where the cache is, and how to compile for Windows.
# shellcheck shell=bash disable=SC2034

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
root=$(cd "$here/../.." && pwd)
cache=${MONOSURF_WINDOWS_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/monosurf-windows}
ready=$cache/conda/Library # the ready-made libraries
built=$cache/built         # and those built here
target=x86_64-w64-mingw32
jobs=${JOBS:-$(nproc)}

fail() {
  printf '%s\n' "$@" >&2
  exit 1
}

# Prints the glibconfig.h for Windows.
glib_config() {
  sed -f "$here/glibconfig.sed" "$(pkg-config --variable=libdir glib-2.0)/glib-2.0/include/glibconfig.h"
}

# Writes compilers for the Universal C Runtime, where Debian's use the older msvcrt. GLib hands out
# errno values and FILEs, so all that calls it must share its runtime.
write_toolchain() {
  local tool
  mkdir -p "$cache/tools"
  $target-gcc -dumpspecs | sed -e 's/-lmsvcrt/-lucrt/' \
    -e '/^\*cpp:$/{n;s/^/-D_UCRT -D__MSVCRT_VERSION__=0xE00 /}' >"$cache/tools/ucrt.specs"
  for tool in gcc g++; do
    printf '#!/bin/sh\nexec %s -specs=%q -static-libgcc "$@"\n' $target-$tool "$cache/tools/ucrt.specs" \
      >"$cache/tools/$tool"
  done
  printf '#!/bin/sh\nPKG_CONFIG_PATH='' PKG_CONFIG_LIBDIR=%q exec pkg-config "$@"\n' \
    "$built/lib/pkgconfig" >"$cache/tools/pkg-config"
  chmod +x "$cache"/tools/{gcc,g++,pkg-config}

  cat >"$cache/tools/toolchain.cmake" <<END
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER "$cache/tools/gcc")
set(CMAKE_CXX_COMPILER "$cache/tools/g++")
set(CMAKE_RC_COMPILER $target-windres)
set(CMAKE_AR $(command -v $target-ar))
set(CMAKE_RANLIB $(command -v $target-ranlib))
set(CMAKE_DLLTOOL $(command -v $target-dlltool))
set(CMAKE_OBJDUMP $(command -v $target-objdump))
set(PKG_CONFIG_EXECUTABLE "$cache/tools/pkg-config")
set(CMAKE_FIND_ROOT_PATH "$built" "$ready")
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
END
  cat >"$cache/tools/meson.ini" <<END
[binaries]
c = '$cache/tools/gcc'
cpp = '$cache/tools/g++'
pkgconfig = '$cache/tools/pkg-config'
ar = '$target-ar'
strip = '$target-strip'
windres = '$target-windres'

[properties]
needs_exe_wrapper = true

[host_machine]
system = 'windows'
cpu_family = 'x86_64'
cpu = 'x86_64'
endian = 'little'
END
}
