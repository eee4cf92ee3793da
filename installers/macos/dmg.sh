#!/usr/bin/env bash
# Makes MonoSurf.app, with copies of GTK and the other Homebrew libraries, and its disk image.
# MONOSURF_SIGNING_IDENTITY names a Developer ID; without one the signature is ad hoc.
# shellcheck source=installers/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

here=$root/installers/macos
brew=$(brew --prefix)
app=$stage/image/MonoSurf.app
programs=$app/Contents/MacOS
libraries=$app/Contents/Frameworks
resources=$app/Contents/Resources

search_paths() {
  otool -l "$1" | sed -n 's/^ *path \(.*\) (offset [0-9]*)$/\1/p'
}

copy_programs() {
  stage_components "$stage/prefix" cli tray
  cp "$stage"/prefix/bin/* "$brew/bin/gdk-pixbuf-query-loaders" "$programs/"
  mv "$programs/monosurf-tray" "$programs/monosurf-tray-bin"
  cp -R "$stage/prefix/share" "$resources/"
}

# The programs name these as @rpath/NAME in their code, where no bundler looks.
copy_lazy_libraries() {
  local name folder
  for name in $(strings "$programs/monosurf" | sed -n 's|^@rpath/||p'); do
    for folder in $(search_paths "$programs/monosurf"); do
      if [[ -f $folder/$name ]]; then cp -f "$folder/$name" "$libraries/"; fi
    done
  done
  cp "$brew"/lib/gdk-pixbuf-2.0/*/loaders/libpixbufloader?svg.so "$libraries/svg-loader.so"
}

copy_linked_libraries() {
  local file folder options=()
  chmod -R u+w "$app"
  for file in "$programs"/* "$libraries"/*; do options+=(--fix-file "$file"); done
  dylibbundler --bundle-deps --overwrite-files --no-codesign --search-path "$brew/lib" \
    --dest-dir "$libraries" --install-path @executable_path/../Frameworks/ "${options[@]}" </dev/null
  # The bundler leaves search paths twice over, and dyld refuses such a file.
  for file in "$programs"/* "$libraries"/*; do
    for folder in $(search_paths "$file"); do install_name_tool -delete_rpath "$folder" "$file"; done
    install_name_tool -add_rpath @executable_path/../Frameworks "$file"
  done
}

copy_gtk_files() {
  local schemas=$resources/share/glib-2.0/schemas
  mkdir -p "$schemas" "$resources/share/icons/hicolor"
  glib-compile-schemas --targetdir="$schemas" "$brew/share/glib-2.0/schemas"
  cp -RL "$brew/share/icons/Adwaita" "$resources/share/icons/"
  cp -L "$brew/share/icons/hicolor/index.theme" "$resources/share/icons/hicolor/"
}

copy_licences() {
  local formula used=(gtk+3 librsvg adwaita-icon-theme cjson libsodium libwebsockets libpsl)
  for formula in "${used[@]}" $(brew deps --union "${used[@]}"); do
    mkdir -p "$resources/licences/$formula"
    find "$brew/opt/$formula/" -maxdepth 1 -type f \( -iname 'copying*' -o -iname 'licen[cs]e*' \) \
      -exec cp -f {} "$resources/licences/$formula/" \;
  done
}

describe_app() {
  local size icons=$stage/MonoSurf.iconset
  mkdir "$icons"
  for size in 16 32 128 256 512; do
    rsvg-convert --width $size "$root/extension/icons/icon.svg" >"$icons/icon_${size}x$size.png"
    rsvg-convert --width $((2 * size)) "$root/extension/icons/icon.svg" \
      >"$icons/icon_${size}x$size@2x.png"
  done
  iconutil --convert icns --output "$resources/MonoSurf.icns" "$icons"
  # Homebrew builds its libraries for the release that it runs on.
  sed "s/@VERSION@/$version/; s/@SYSTEM@/$(sw_vers -productVersion | cut -d. -f1).0/" \
    "$here/Info.plist.in" >"$app/Contents/Info.plist"
}

sign_app() {
  local sign=(codesign --force --sign "${MONOSURF_SIGNING_IDENTITY:--}")
  # The hardened runtime, which notarising needs, refuses libraries that are signed ad hoc.
  [[ -z ${MONOSURF_SIGNING_IDENTITY:-} ]] || sign+=(--options runtime --timestamp)
  "${sign[@]}" "$libraries"/* "$programs"/*
  install -m 755 "$here/launcher.sh" "$programs/monosurf-tray"
  "${sign[@]}" "$app"
  codesign --verify --deep --strict "$app"
}

mkdir -p "$programs" "$libraries" "$resources"
copy_programs
copy_lazy_libraries
copy_linked_libraries
copy_gtk_files
copy_licences
describe_app
sign_app

image=$stage/MonoSurf-$version-$(uname -m).dmg
ln -s /Applications "$stage/image/Applications"
hdiutil create -quiet -volname MonoSurf -srcfolder "$stage/image" -format UDZO "$image"
deliver "$image"
