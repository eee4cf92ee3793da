#!/bin/sh
# monosurf-tray in the app bundle: leads GTK to the bundle's files, wherever the app has been put.
set -eu
contents=$(cd "$(dirname "$(readlink -f "$0")")/.." && pwd)

# GTK's list of image loaders holds whole paths.
cache=$HOME/Library/Caches/ai.monolex.MonoSurf
mkdir -p "$cache"
export GDK_PIXBUF_MODULE_FILE="$cache/loaders.cache"
"$contents/MacOS/gdk-pixbuf-query-loaders" "$contents/Frameworks/svg-loader.so" >"$cache/loaders.$$"
mv -f "$cache/loaders.$$" "$GDK_PIXBUF_MODULE_FILE"

export XDG_DATA_DIRS="$contents/Resources/share"
exec "$contents/MacOS/monosurf-tray-bin" "$@"
