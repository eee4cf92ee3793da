#!/bin/sh
# Regenerates the PNG icons from icon.svg. Needs rsvg-convert (Debian: librsvg2-bin).
set -eu
cd "$(dirname "$0")"
for size in 16 32 48 128; do
  rsvg-convert --width "$size" --height "$size" --output "$size.png" icon.svg
done
