# What ./braid and build.sh share. $root is the checkout.

# Outside target/, so that a Maven build does not replace jars under a running job.
built=$root/.launcher

java=${JAVA_HOME:+$JAVA_HOME/bin/}java

# Rows live in a few reused buffers, so there is little garbage: the serial collector starts soonest and
# is smallest. The JVM's own messages must stay off standard output, where the rows go.
jvm_options='-XX:+UseSerialGC -Xmn16m -XX:MaxRAMPercentage=75 -XX:-UsePerfData -Xshare:auto -Xlog:disable'

is_stale() {
  [ -f "$built/stamp" ] || return 0
  read -r built_in <"$built/stamp"
  [ "$built_in" = "$root" ] || return 0
  # Folders count too: their times show that a file was removed.
  [ -n "$(cd "$root" && find pom.xml ./*/pom.xml connectors/*/pom.xml ./*/src/main connectors/*/src/main \
    cli/src/launcher -newer "$built/stamp" 2>/dev/null)" ]
}
