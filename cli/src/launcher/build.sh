#!/bin/sh
# build.sh ROOT: builds what ./braid runs, and a class-data archive that shortens its start.
set -eu
root=$1
. "$root/cli/src/launcher/common.sh"

fail() {
  echo "braid: $1"
  exit 1
}

command -v "$java" >/dev/null || fail "Java was not found. Install a JDK (17 or later), or set JAVA_HOME."
command -v mvn >/dev/null || fail "Maven was not found, and the first run needs it to build Braid. Install Maven."
mkdir -p "$built" || fail "The first run builds Braid in $built, which cannot be written."

# Two first runs at once must not build over each other. The link names its owner, so a dead one's can be broken.
until ln -s "$$" "$built/lock" 2>/dev/null; do
  [ -w "$built" ] || fail "Braid must be built again in $built, which cannot be written."
  owner=$(readlink "$built/lock") || continue
  if kill -0 "$owner" 2>/dev/null; then sleep 1; else rm -f "$built/lock"; fi
done
trap 'rm -f "$built/lock"' EXIT
trap 'exit 1' INT TERM
is_stale || exit 0

echo "braid: building, which is needed only after the sources change..."
rm -rf "$built/lib" "$built/stamp" "$built/classes.jsa"
# Written first, so that a source edited during the build is newer than it.
echo "$root $java" >"$built/stamp.new"
if ! (cd "$root" && mvn --batch-mode --quiet --projects cli --also-make package \
  -Dquick -Dmaven.test.skip -Dbraid.libraries="$built/lib") >"$built/build.log" 2>&1; then
  tail -n 30 "$built/build.log"
  fail "The build failed; all of its output is in $built/build.log. It needs a JDK, version 17 or later."
fi

class_path=
for jar in "$built"/lib/*.jar; do class_path=$class_path${class_path:+:}$jar; done
echo "$class_path" >"$built/class-path"

# The archive holds the classes that a typical job loads. Braid runs without it, only more slowly.
# shellcheck disable=SC2086 # The options are meant to be split into words.
{
  "$java" $jvm_options -XX:DumpLoadedClassList="$built/classes.list" -cp "$class_path" \
    dev.braid.internal.cli.Main run "$root/cli/src/launcher/training.sql" --set out="$built" --tally "$built/tally.json" &&
    "$java" $jvm_options -Xshare:dump -XX:SharedClassListFile="$built/classes.list" \
      -XX:SharedArchiveFile="$built/classes.jsa" -cp "$class_path"
} >>"$built/build.log" 2>&1 || echo "braid: no class-data archive could be made, so it will start more slowly."

mv "$built/stamp.new" "$built/stamp"
