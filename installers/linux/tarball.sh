#!/usr/bin/env bash
# Makes a tarball whose programs run from wherever it is unpacked.
# shellcheck source=installers/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

name=monosurf-$version-linux-$(uname -m)
cd "$stage"
stage_components "$stage/$name" cli tray registry library development
tar --create --gzip --file "$name.tar.gz" --sort=name --owner=0 --group=0 --numeric-owner "$name"
deliver "$name.tar.gz"
