#!/usr/bin/env bash
# Makes the Windows installer in the given folder. Further arguments are options for CMake.
set -euo pipefail
# shellcheck source=installers/windows/toolchain.sh
source "$(dirname "${BASH_SOURCE[0]}")/toolchain.sh"
dist=$(realpath -m "${1:?Usage: package.sh FOLDER}")
build=$root/build/windows
stage=$build/stage

stage_programs() {
  mkdir -p "$stage"/{bin,include,lib,share/doc}
  cp "$build"/bin/*.{exe,dll} "$stage/bin/"
  $target-strip "$stage"/bin/{*.exe,libmonosurf.dll}
  # GLib starts other programs through this one, as when the tray opens a link.
  cp "$ready"/bin/gspawn-win64-helper*.exe "$stage/bin/"
  cp "$root/app/library/include/monosurf.h" "$stage/include/"
  find "$build" -name libmonosurf.dll.a ! -path "$stage/*" -exec cp {} "$stage/lib/" \;
  cp "$root/docs/windows.md" "$here/libraries.txt" "$stage/share/doc/"
  cp -r "$ready/share/licenses" "$built/share/licenses" "$stage/share/doc/"
  install -D -t "$stage/share/doc/licenses/gcc" /usr/share/doc/gcc-mingw-w64-base/copyright
  icotool --create --output "$stage/monosurf.ico" "$root"/extension/icons/{16,32,48,128}.png
  "$cache/tools/gcc" -O2 -s -municode -Wall -Wextra "$here/user-path.c" -o "$stage/user-path.exe"
}

# GTK's settings, and the icons that the tray names, as PNG files: this GTK cannot read SVG.
stage_gtk_data() {
  local name icons=$stage/share/icons/Adwaita schemas=$stage/share/glib-2.0/schemas size
  mkdir -p "$schemas" "$icons"/{16,64}
  glib-compile-schemas --targetdir "$schemas" "$built/share/glib-2.0/schemas"
  for name in $(grep -rohE '[a-z-]+-symbolic' "$root/app/tray" | sort -u) "${gtk_icons[@]}"; do
    for size in 16 64; do
      gtk-encode-symbolic-svg --output "$icons/$size" \
        "$(find /usr/share/icons/Adwaita -name "$name.svg" -print -quit)" "${size}x$size"
    done
  done
  printf '%s\n' '[Icon Theme]' Name=Adwaita Directories=16,64 '[16]' Size=16 '[64]' Size=64 \
    Type=Scalable MinSize=17 MaxSize=256 >"$icons/index.theme"
  install -D -t "$stage/share/doc/licenses/adwaita" /usr/share/doc/adwaita-icon-theme/copyright
}

# What GTK's own widgets show.
gtk_icons=({pan-{up,down,start,end},edit-{find,clear},list-{add,remove},window-{maximize,minimize,restore}}-symbolic)

# The installer removes nothing but what this list names. Each folder comes after its contents.
list_files() {
  local files
  files=$(find "$stage" -mindepth 1 -depth -printf '%P\r\n')
  echo "${files//\//\\}" >"$stage/monosurf-files.txt"
}

"$here/build.sh" "${@:2}"
version=$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$build/CMakeCache.txt")
rm -rf "$stage"
stage_programs
stage_gtk_data
list_files
mkdir -p "$dist"
installer=$dist/monosurf-$version-windows-x64-setup.exe
makensis -V2 -WX -DVERSION="$version" -DSTAGE="$stage" -DOUTPUT="$installer" \
  -DCOMPRESSOR="${COMPRESSOR:-lzma}" "$here/monosurf.nsi"
echo "$installer"
