#!/usr/bin/env bash
# Makes an archive of the last commit, and a Homebrew formula that builds it.
# MONOSURF_DOWNLOAD_URL is the folder where the archive will be published; by default it stays here.
# shellcheck source=installers/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

archive=monosurf-$version.tar.gz
cd "$stage"
git -C "$root" archive --prefix="monosurf-$version/" --output="$stage/$archive" HEAD
read -r checksum _ < <(cmake -E sha256sum "$archive")

echo "configure_file([[$root/installers/macos/monosurf.rb.in]] monosurf.rb @ONLY)" >fill.cmake
cmake -DURL="${MONOSURF_DOWNLOAD_URL:-file://${dist// /%20}}/$archive" -DVERSION="$version" \
  -DSHA256="$checksum" -P fill.cmake
deliver "$archive" monosurf.rb
