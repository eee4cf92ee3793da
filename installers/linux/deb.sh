#!/usr/bin/env bash
# Makes the Debian packages. DEBFULLNAME and DEBEMAIL name their maintainer.
# shellcheck source=installers/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

maintainer="${DEBFULLNAME:-MonoSurf} <${DEBEMAIL:-nobody@example.org}>"

if [[ ! -x $build/bin/monosurf-tray ]]; then
  echo "The tray has not been built, so its package would be empty. Run ./dev package." >&2
  exit 1
fi

mkdir "$stage/monosurf"
cd "$stage/monosurf"
cp -R "$root/installers/linux/debian" .
control=$(<debian/control)
echo "${control/@MAINTAINER@/"$maintainer"}" >debian/control
cat >debian/changelog <<END
monosurf ($version) stable; urgency=medium

  * MonoSurf $version.

 -- $maintainer  $(date --rfc-email --date="@${SOURCE_DATE_EPOCH:-$EPOCHSECONDS}")
END

MONOSURF_BUILD=$build DEB_BUILD_OPTIONS=noautodbgsym \
  dpkg-buildpackage --build=binary --no-sign --no-check-builddeps --no-pre-clean >../log 2>&1 ||
  { cat ../log >&2 && exit 1; }
deliver "$stage"/*.deb
