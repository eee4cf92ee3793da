#!/usr/bin/env bash
# Makes the browser extension's zip.
# shellcheck source=installers/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

zip=$stage/monosurf-extension-$version.zip
stage_components "$stage" cli
cd "$stage/share/monosurf/extension"
cmake -E tar cf "$zip" --format=zip -- *
deliver "$zip"
