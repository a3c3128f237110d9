# What ./braid and build.sh share. $root is the checkout.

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
jvm_options="$jvm_options -XX:+IgnoreUnrecognizedVMOptions -XX:-UsePerfData -Xshare:auto -Xlog:disable"

is_stale() {
  [ -f "$built/stamp" ] || return 0
  read -r built_for <"$built/stamp"
  # The class path is absolute, and a class-data archive serves only the JDK that made it.
  [ "$built_for" = "$root $java" ] || return 0
  # Folders count too: their times show that a file was removed.
  [ -n "$(cd "$root" && find pom.xml ./*/pom.xml connectors/*/pom.xml ./*/src/main connectors/*/src/main \
    cli/src/launcher -newer "$built/stamp" 2>/dev/null)" ]
}

mentions_kafka() {
  for argument; do
    case $argument in
      *[Kk][Aa][Ff][Kk][Aa][\"\']*) return 0 ;;
      *.sql | *.json)
        # An output may have such a name too, and be large.
        if [ -f "$argument" ] && head -c 65536 -- "$argument" | grep -qi "[\"']kafka[\"']"; then return 0; fi
        ;;
    esac
  done
  return 1
}
