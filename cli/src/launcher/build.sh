#!/bin/sh
# build.sh ROOT: builds what ./braid runs, and a class-data archive that shortens its start.
set -eu
root=$1
scripts=$root/cli/src/launcher
. "$scripts/common.sh"
. "$scripts/checkout.sh"

command -v "$java" >/dev/null || fail "Java was not found. Install a JDK (17 or later), or set JAVA_HOME."
command -v mvn >/dev/null || fail "Maven was not found, and the first run needs it to build Braid. Install Maven."
mkdir -p "$built" || fail "The first run builds Braid in $built, which cannot be written."

take_lock lock
is_stale || exit 0

echo "braid: building, which is needed only after the sources change..."
rm -rf "$built/lib" "$built/stamp" "$built/flink.stamp"
# Written first, so that a source edited during the build is newer than it.
echo "$root $java" >"$built/stamp.new"
if ! (cd "$root" && mvn --batch-mode --quiet --projects cli --also-make package \
  -Dquick -Dmaven.test.skip -Dbraid.libraries="$built/lib") >"$built/build.log" 2>&1; then
  tail -n 30 "$built/build.log"
  fail "The build failed; all of its output is in $built/build.log. It needs a JDK, version 17 or later."
fi

set_class_path "$built/lib"
echo "$class_path" >"$built/class-path"
make_class_archive

mv "$built/stamp.new" "$built/stamp"
