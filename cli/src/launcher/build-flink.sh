#!/bin/sh
# build-flink.sh ROOT: builds the Flink engine and fetches Flink, once the rest has been built.
set -eu
root=$1
scripts=$root/cli/src/launcher
. "$scripts/common.sh"
. "$scripts/checkout.sh"

command -v mvn >/dev/null || fail "Maven was not found, and it is needed to build the Flink engine. Install Maven."
take_lock lock
flink_is_stale || exit 0

echo "braid: building the Flink engine, which is needed only after the sources change..."
rm -rf "$built/flink" "$built/flink.stamp"
# Written first, so that a source edited during the build is newer than it.
touch "$built/flink.stamp.new"
if ! (cd "$root" && mvn --batch-mode --quiet --projects flink --also-make package \
  -Dquick -Dmaven.test.skip -Dbraid.libraries="$built/flink") >"$built/build.log" 2>&1; then
  tail -n 30 "$built/build.log"
  fail "The build failed; all of its output is in $built/build.log."
fi
for jar in "$built"/lib/*.jar; do rm -f "$built/flink/${jar##*/}"; done

read -r class_path <"$built/class-path"
use_flink "$built/flink"
make_flink_archive

mv "$built/flink.stamp.new" "$built/flink.stamp"
