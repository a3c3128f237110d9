# The end of both launchers: runs Braid from $class_path, with the script's arguments. $canvas is the folder of public/,
# and $flink that of the Flink engine's jars.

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

terminal=false
if [ -t 1 ]; then terminal=true; fi
# What a pipe leads to may write to the same terminal, and would garble a progress line.
progress=false
if [ -t 2 ] && [ ! -p /dev/stdout ] && [ "${TERM:-dumb}" != dumb ]; then progress=true; fi

# Java lets garbage fill its starting heap, which on a large machine is more than a small --memory.
for argument; do
  case $argument in --memory | --memory=*) jvm_options="$jvm_options -Xms48m" ;; esac
done

# A server runs for months, often on a small machine, so it trades some speed for memory: no optimising compiler, no
# huge pages, and small pools for the C library and the MQTT client. BRAID_OPTS comes later, and so overrides these.
if [ "${1:-}" = serve ]; then
  jvm_options="$jvm_options -Xms24m -Xmn12m -XX:TieredStopAtLevel=1 -XX:-UseTransparentHugePages"
  jvm_options="$jvm_options -Dio.netty.allocator.maxOrder=5"
  export MALLOC_ARENA_MAX="${MALLOC_ARENA_MAX:-1}"
fi

# Kafka's client makes objects for each record that is under way, which a small young generation would keep copying.
if [ "${1:-}" = run ] && mentions_kafka "$@"; then
  jvm_options="$jvm_options -Xms256m -Xmn192m -XX:PretenureSizeThreshold=0"
fi

if wants_flink "$@" && [ -d "$flink" ]; then use_flink "$flink"; fi

class_path=$class_path${BRAID_CLASSPATH:+:$BRAID_CLASSPATH}
if [ "${1:-}" = serve ]; then class_path=$class_path:$canvas; fi

# Told of an archive that is not there, Java would not use its own either.
[ -f "$archive" ] || archive=

set -f
# shellcheck disable=SC2086 # The options are meant to be split into words.
exec "$java" $jvm_options ${archive:+"-XX:SharedArchiveFile=$archive"} -Dbraid.terminal=$terminal \
  -Dbraid.progress=$progress ${BRAID_OPTS:-} \
  -cp "$class_path" dev.braid.internal.cli.Main "$@"
