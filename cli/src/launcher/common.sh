# What the launchers of a checkout and of a release share. $root is either, and $scripts is this folder.

# Outside target/, so that a Maven build does not replace jars under a running job.
built=$root/.launcher

java=${JAVA_HOME:+$JAVA_HOME/bin/}java

# Rows live in reused buffers, so there is little garbage: the serial collector starts soonest and is smallest.
jvm_options='-XX:+UseSerialGC -Xmn16m -XX:MaxRAMPercentage=75'
# Held rows are in large arrays, which need not be copied as they age, and are read at random.
jvm_options="$jvm_options -XX:PretenureSizeThreshold=1m -XX:+UseTransparentHugePages"
# Left alone, the compiler inlines the whole pipeline into each of its steps, which takes it longer than most jobs do.
jvm_options="$jvm_options -XX:FreqInlineSize=100 -XX:InlineSmallCode=1000"
# Not every JVM has all of these, and its messages must stay off standard output, where the rows go.
quiet_options='-XX:+IgnoreUnrecognizedVMOptions -XX:-UsePerfData -Xshare:auto -Xlog:disable'
# From Java 24 on, RocksDB, Netty and the compressors would each draw a warning. Older ones pass over these.
quiet_options="$quiet_options --illegal-native-access=allow --sun-misc-unsafe-memory-access=allow"
jvm_options="$jvm_options $quiet_options"
archive=$built/classes.jsa

# Java reads arguments and file names in the locale's encoding. That is ASCII without a locale, and with one that is not
# installed, as is common in containers and over ssh; `locale` then complains.
case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in
  C | POSIX) export LC_ALL=C.UTF-8 ;;
  C.UTF-8) ;;
  *) case $(locale charmap 2>&1) in *ANSI_X3.4* | *locale:*) export LC_ALL=C.UTF-8 ;; esac ;;
esac

fail() {
  echo "braid: $1" >&2
  exit 1
}

# Two first runs at once must not build over each other. The link names its owner, so a dead one's can be broken.
take_lock() {
  lock=$built/$1
  until ln -s "$$" "$lock" 2>/dev/null; do
    [ -w "$built" ] || fail "Braid must be built again in $built, which cannot be written."
    if ! owner=$(readlink "$lock"); then
      # It has just been given up, or the disk is full or has no links.
      failures=$((${failures:-0} + 1))
      [ "$failures" -lt 20 ] || fail "No link can be made in $built."
    elif [ "$owner" != $$ ] && kill -0 "$owner" 2>/dev/null; then
      sleep 1
    else
      # In a container, a run that was killed had the same number as this one.
      rm -f "$lock"
    fi
  done
  trap 'rm -f "$lock"' EXIT
  trap 'exit 1' INT TERM
}

set_class_path() {
  class_path=
  for jar in "$1"/*.jar; do
    case ${jar##*/} in
      # The archive cannot hold all of its classes, and looking for the rest opens every jar before it.
      picocli-*) class_path=$jar${class_path:+:}$class_path ;;
      *) class_path=$class_path${class_path:+:}$jar ;;
    esac
  done
}

# The archive holds the classes that a typical job loads. Braid runs without it, only more slowly.
make_class_archive() {
  rm -f "$built/classes.jsa"
  rm -rf "$built/training-state"
  # shellcheck disable=SC2086 # The options are meant to be split into words.
  {
    "$java" $jvm_options -XX:DumpLoadedClassList="$built/classes.list" -cp "$class_path" \
      dev.braid.internal.cli.Main run "$scripts/training.sql" --set out="$built" --tally "$built/tally.json" \
      --state "$built/training-state" &&
      "$java" $jvm_options -Xshare:dump -XX:SharedClassListFile="$built/classes.list" \
        -XX:SharedArchiveFile="$built/classes.jsa" -cp "$class_path"
  } >>"$built/build.log" 2>&1 </dev/null || without_archive
}

without_archive() {
  rm -f "$archive"
  echo "braid: no class-data archive could be made, so it will start more slowly; see $built/build.log." >&2
}

wants_flink() {
  [ "${1:-}" != package ] || return 0
  previous=
  for argument; do
    if [ "$argument" = --engine=flink ] || [ "$previous $argument" = '--engine flink' ]; then return 0; fi
    previous=$argument
  done
  return 1
}

# Changes the class path and the options for the Flink engine, whose jars are in this folder.
use_flink() {
  # Flink has a RocksDB of its own, with the same class names.
  before=${class_path%%/rocksdbjni-*}
  if [ "$before" != "$class_path" ]; then
    after=${class_path#"$before"/rocksdbjni-*.jar}
    class_path=${before%:*}$after
  fi
  for jar in "$1"/*.jar; do class_path=$class_path:$jar; done
  # Its tasks run side by side, and make garbage for each row.
  jvm_options="-XX:+UseParallelGC -Xmn192m -XX:MaxRAMPercentage=70 -XX:+UseTransparentHugePages $quiet_options"
  jvm_options="$jvm_options --add-opens=java.base/java.util=ALL-UNNAMED"
  archive=$built/flink.jsa
}

# This kind of archive also holds the classes that Flink loads in its own way, which are about a third of them.
make_flink_archive() {
  rm -f "$archive"
  # shellcheck disable=SC2086 # The options are meant to be split into words.
  "$java" $jvm_options -XX:ArchiveClassesAtExit="$archive" -cp "$class_path" dev.braid.internal.cli.Main \
    run "$scripts/training.sql" --set out="$built" --tally "$built/tally.json" --engine flink --parallelism 1 \
    >>"$built/build.log" 2>&1 </dev/null || without_archive
}
