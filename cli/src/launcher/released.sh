#!/bin/sh
# Runs Braid, which needs Java 17 or later.
# JAVA_HOME picks the Java, and BRAID_OPTS adds options for it, such as -Xmx8g. BRAID_CLASSPATH adds jars.
set -eu

self=$0
while [ -L "$self" ]; do
  link=$(readlink "$self")
  case $link in /*) self=$link ;; *) self=$(dirname "$self")/$link ;; esac
done
case $self in */*) root=${self%/*} ;; *) root=. ;; esac
root=$(CDPATH='' cd -- "$root" && pwd -P)
scripts=$root/launcher
. "$scripts/common.sh"

command -v "$java" >/dev/null || fail "Java was not found. Install version 17 or later, or set JAVA_HOME."
set_class_path "$root/lib"

# The first run shortens the start of later ones, if it may write here.
if ! is_built_here && mkdir -p "$built" 2>/dev/null && [ -w "$built" ]; then
  (
    take_lock lock
    if ! is_built_here; then
      echo "braid: preparing to start quickly, which is needed only once..." >&2
      make_class_archive
      rm -f "$built/flink.stamp"
    fi
    echo "$root $java" >"$built/stamp"
  )
fi

flink=$root/flink
if wants_flink "$@" && [ -d "$flink" ] && [ ! -f "$built/flink.stamp" ] && [ -w "$built" ]; then
  (
    take_lock lock
    if [ ! -f "$built/flink.stamp" ]; then
      echo "braid: preparing Flink to start quickly, which is needed only once..." >&2
      use_flink "$flink"
      make_flink_archive
    fi
    touch "$built/flink.stamp"
  )
fi

canvas=$root/canvas
. "$scripts/start.sh"
