#!/usr/bin/env bash
# Puts the libraries of libraries.txt, for Windows, into the cache. What is there already, from the
# same pin and recipe, is kept. JOBS limits the compilers that run at once.
set -euo pipefail
# shellcheck source=installers/windows/toolchain.sh
source "$(dirname "${BASH_SOURCE[0]}")/toolchain.sh"

# once NAME INPUTS COMMAND…: runs the command, unless it has succeeded with the same inputs.
once() {
  local stamp=$cache/stamps/$1 log=$cache/logs/$1.log inputs=$2
  [[ -f $stamp && $(<"$stamp") == "$inputs" ]] && return
  echo "Preparing $1 for Windows" >&2
  shift 2
  rm -f "$stamp"
  # In the background, since a condition would switch off `set -e` within it.
  "$@" >"$log" 2>&1 </dev/null &
  wait $! || fail "$(tail -n 20 "$log")" "That failed. The whole log is $log"
  echo "$inputs" >"$stamp"
}

# describe MODULE VERSION LIBRARY [REQUIRES [INCLUDE-FOLDER]]
# conda-forge's own pkg-config files are for Microsoft's compiler, where there are any.
describe() {
  cat >"$built/lib/pkgconfig/$1.pc" <<END
prefix=$ready
libdir=\${prefix}/lib
$(for tool in glib-{mkenums,genmarshal,compile-resources,compile-schemas} gdbus-codegen; do
    [[ $1 != g*-2.0 ]] || echo "${tool//-/_}=$(command -v "$tool")"
  done)

Name: $1
Description: $1
Version: $2
Requires: ${4:-}
Libs: -L\${libdir} -l$3
Cflags: -I\${prefix}/include/${5:-}
END
}

version_of() {
  sed -n "s/^conda *$1=\([^=]*\)=.*/\1/p" "$here/libraries.txt"
}

describe_ready_made() {
  local glib cairo major minor micro
  glib=$(version_of libglib) cairo=$(version_of cairo)
  IFS=. read -r major minor micro <<<"$glib"
  glib_config | sed -e "s/\(GLIB_MAJOR_VERSION\).*/\1 $major/" \
    -e "s/\(GLIB_MINOR_VERSION\).*/\1 $minor/" -e "s/\(GLIB_MICRO_VERSION\).*/\1 $micro/" \
    >"$ready/include/glib-2.0/glibconfig.h"

  describe glib-2.0 "$glib" glib-2.0 '' glib-2.0
  describe gobject-2.0 "$glib" gobject-2.0 glib-2.0
  describe gmodule-2.0 "$glib" gmodule-2.0 glib-2.0
  describe gmodule-no-export-2.0 "$glib" gmodule-2.0 glib-2.0
  describe gio-2.0 "$glib" gio-2.0 gobject-2.0
  describe gio-windows-2.0 "$glib" gio-2.0 gio-2.0 gio-win32-2.0
  describe cairo "$cairo" cairo '' cairo
  describe cairo-win32 "$cairo" cairo cairo
  describe cairo-gobject "$cairo" cairo-gobject 'cairo gobject-2.0'
  describe libpng "$(version_of libpng)" png16
  describe libsodium "$(version_of libsodium)" sodium
  describe sqlite3 "$(version_of libsqlite)" sqlite3
  describe libpsl "$(version_of libpsl)" psl
  describe libcurl "$(version_of libcurl)" curl
  describe pdcurses "$(version_of pdcurses)" pdcurses
}

# The packages have GNU gettext's DLL, without its header or an import library.
describe_gettext() {
  local dll=$ready/bin/intl-8.dll
  { echo EXPORTS; $target-objdump -p "$dll" | grep -o 'libintl_[a-z_]*$'; } >"$cache/intl.def"
  $target-dlltool --dllname "${dll##*/}" --def "$cache/intl.def" --output-lib "$ready/lib/libintl.dll.a"
  cp "$here/libintl.h" "$ready/include/"
  sed -i "s/^Libs:.*/& -lintl/; s|^Cflags:.*|& -I$ready/include|" "$built/lib/pkgconfig/glib-2.0.pc"
}

keep_licenses() {
  local record package
  mkdir -p "$ready/share/licenses"
  for record in "$cache"/conda/conda-meta/*.json; do
    package=$(sed -n 's/.*"extracted_package_dir": "\(.*\)".*/\1/p' "$record")
    [[ ! -d $package/info/licenses ]] || cp -r "$package/info/licenses" "$ready/share/licenses/${package##*/}"
  done
}

install_ready_made() {
  command -v micromamba ||
    fail "The Windows libraries come from conda-forge. Install micromamba, and run this again."
  rm -rf "$cache/conda"
  micromamba create --yes --no-deps --prefix "$cache/conda" --platform win-64 \
    --override-channels --channel conda-forge "$@"
  describe_ready_made
  describe_gettext
  keep_licenses
}

# An apt with lists of its own, for the source of this system's Debian. It needs no root.
source_apt() {
  apt-get -o Dir::Etc::SourceList="$cache/apt/sources.list" -o Dir::Etc::SourceParts=- \
    -o Dir::State::Lists="$cache/apt/lists" -o Dir::Cache="$cache/apt" "$@"
}

# fetch NAME VERSION SHA-256: unpacks the source, and enters its folder.
fetch() {
  local archive=${1}_$2.orig.tar
  mkdir -p "$cache/apt/lists/partial" "$cache/source"
  # shellcheck disable=SC2016
  apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' \
    'Origin: Debian' 'Component: main' | sort -u >"$cache/apt/sources.list"
  source_apt update
  cd "$cache/source"
  rm -rf "$1-$2"
  source_apt source "$1"
  [[ $(sha256sum "$archive".?z*) == "$3 "* ]] ||
    fail "apt's source of $1 is not the pinned $2. The pins are those of Debian 12."
  cd "$1-$2"
}

with_cmake() {
  cmake -B _build -G Ninja --toolchain "$cache/tools/toolchain.cmake" \
    -DCMAKE_BUILD_TYPE=MinSizeRel -DCMAKE_INSTALL_PREFIX="$built" "$@"
  ninja -C _build -j "$jobs" install
}

with_meson() {
  meson setup _build --cross-file "$cache/tools/meson.ini" --prefix "$built" --libdir lib \
    --buildtype plain -Doptimization=g --wrap-mode nodownload --auto-features disabled \
    -Dc_args=-w -Dcpp_args=-w "$@"
  ninja -C _build -j "$jobs" install
}

recipe_cjson() {
  with_cmake -DENABLE_CJSON_TEST=OFF -DENABLE_CUSTOM_COMPILER_FLAGS=OFF
}

recipe_libwebsockets() {
  with_cmake -DLWS_WITH_STATIC=OFF -DLWS_WITHOUT_TESTAPPS=ON -DLWS_WITH_MINIMAL_EXAMPLES=OFF \
    -DLWS_IPV6=ON -DLWS_UNIX_SOCK=OFF -DLWS_WITH_HTTP2=OFF -DDISABLE_WERROR=ON -DCMAKE_C_FLAGS=-w \
    -DLWS_OPENSSL_INCLUDE_DIRS="$ready/include" \
    -DLWS_OPENSSL_LIBRARIES="$ready/lib/libssl.lib;$ready/lib/libcrypto.lib"
  ready=$built describe libwebsockets "${PWD##*-}" websockets
}

recipe_fribidi() {
  with_meson -Ddocs=false
}

recipe_libepoxy() {
  with_meson -Dtests=false
}

# GTK needs only its ATK, which has no use for D-Bus.
recipe_at-spi2-core() {
  sed -i -e 's/atspi_conf/at_spi_conf/' -e '/^libdbus_dep = /d' -e '/^gio_dep = /,$d' meson.build
  cat >>meson.build <<END
gnome = import('gnome')
pkgconfig = import('pkgconfig')
have_gir = false
configure_file(output: 'config.h', configuration: at_spi_conf)
subdir('atk')
END
  with_meson
}

recipe_gdk-pixbuf() {
  with_meson -D{jpeg,tiff}=disabled -Dbuiltin_loaders=all -Drelocatable=true \
    -D{docs,man,tests,installed_tests,gio_sniffing}=false
}

# As one file, which takes a fraction of the time of its own build.
recipe_harfbuzz() {
  "$cache/tools/g++" -Og -w -shared -fno-exceptions -fno-rtti -fno-threadsafe-statics \
    -static-libstdc++ '-DHB_EXTERN=__declspec(dllexport) extern' src/harfbuzz.cc \
    -o "$built/bin/libharfbuzz.dll" -Wl,--out-implib,"$built/lib/libharfbuzz.dll.a"
  install -D -m 644 -t "$built/include/harfbuzz" src/hb*.h
  ready=$built describe harfbuzz "$1" harfbuzz '' harfbuzz
}

recipe_pango1.0() {
  sed -i "/^subdir('\(examples\|tests\|tools\|utils\)')/d" meson.build
  with_meson -Dcairo=enabled
}

recipe_gtk+3.0() {
  sed -i "/^ *subdir('\(po\|po-properties\|docs.*\)')/d" meson.build
  with_meson -D{introspection,demos,examples,tests}=false -Dbuiltin_immodules=backend
}

build_from_source() {
  fetch "$@"
  "recipe_$1" "${2%+*}"
  install -D debian/copyright "$built/share/licenses/$1/copyright"
  rm -rf "$PWD"
}

mkdir -p "$cache"/{stamps,logs} "$built/lib/pkgconfig"
exec 9>"$cache/lock"
flock 9
write_toolchain

mapfile -t packages < <(awk '$1 == "conda" { print $2 }' "$here/libraries.txt")
additions=$(declare -f describe describe_ready_made describe_gettext; cat "$here"/{libintl.h,glibconfig.sed})
once conda "${packages[*]} $additions" install_ready_made "${packages[@]}"
while read -r kind name version hash; do
  [[ $kind == debian ]] || continue
  once "$name" "$hash $(declare -f "recipe_$name")" build_from_source "$name" "$version" "$hash"
done <"$here/libraries.txt"
