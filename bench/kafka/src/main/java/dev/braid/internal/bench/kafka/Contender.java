package dev.braid.internal.bench.kafka;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** Something that is timed, and how its process is started. */
enum Contender {
    BARE_COPY,
    BARE_JOINER,
    KAFKA_STREAMS,
    BRAID_JAVA,
    BRAID_SQL;

    /** The bare programs are yardsticks, whose rows are not compared. */
    boolean isEngine() {
        return this != BARE_COPY && this != BARE_JOINER;
    }

    /** The copy is the same whatever the job, so it takes part in the first alone. */
    boolean takesPartIn(Job job, boolean isFirst) {
        return this == BARE_COPY ? isFirst : this != BARE_JOINER || job == Job.INTERVAL;
    }

    List<String> command(Job job, String broker, String topic, Path home, Path scratch) {
        String[] arguments = {job.name(), broker, topic, scratch.toString()};
        // As docs/performance.md advises for a Java job: one that keeps both cores busy has both collect its garbage.
        String heap = "-Xms256m -Xmn192m -XX:+UseTransparentHugePages";
        String oneThread = "-XX:+UseSerialGC " + heap;
        String twoThreads = "-XX:+UseParallelGC " + heap;
        return switch (this) {
            case BARE_COPY -> Jvm.command(oneThread, BareCopy.class.getName(), arguments);
            case BARE_JOINER -> Jvm.command(twoThreads, BareJoiner.class.getName(), arguments);
            case KAFKA_STREAMS ->
                Jvm.command(
                        "-XX:+UseParallelGC -Xms1g -Xmx2g -XX:+UseTransparentHugePages",
                        OnKafkaStreams.class.getName(),
                        arguments);
            case BRAID_JAVA -> Jvm.command(twoThreads, OnBraid.class.getName(), arguments);
            case BRAID_SQL ->
                List.of(
                        home.resolveSibling("braid").toString(),
                        "run",
                        home.resolve("workloads/kafka-" + job + ".sql").toString(),
                        "--set",
                        "brokers=" + broker,
                        "--set",
                        "out=" + topic);
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
