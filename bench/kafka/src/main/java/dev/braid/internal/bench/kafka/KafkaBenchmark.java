package dev.braid.internal.bench.kafka;

import dev.braid.internal.bench.check.Fingerprint;
import dev.braid.internal.bench.data.DataCache;
import dev.braid.internal.bench.data.InputFile;
import dev.braid.internal.bench.measure.HighWaterMark;
import dev.braid.internal.bench.measure.Machine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The command line behind {@code bench/run-kafka}. */
@Command(
        name = "bench/run-kafka",
        mixinStandardHelpOptions = true,
        description =
                "Times whole processes from topic to topic, checks that they give the same rows, and prints a table.")
public final class KafkaBenchmark implements Callable<Integer> {
    /** A live join keeps its last rows until later records come, so the clock stops a little before the end. */
    private static final double SHARE_TIMED = 0.99;

    /** Every engine has given the rows up to here by the time that it is ended. */
    private static final double SHARE_COMPARED = 0.95;

    private static final Duration LONGEST_RUN = Duration.ofMinutes(5);
    private static final long SHORTEST_POLL_MILLIS = 40;
    private static final long LONGEST_POLL_MILLIS = 500;
    private static final long SETTLING_MILLIS = 700;

    @Option(names = "--records", description = "In each of the two topics. Default: ${DEFAULT-VALUE}.")
    int records = 8_000_000;

    @Option(names = "--rounds", description = "Default: ${DEFAULT-VALUE}.")
    int rounds = 3;

    @Option(names = "--jobs", split = ",", description = "Any of ${COMPLETION-CANDIDATES}. Default: all.")
    List<Job> jobs = new ArrayList<>(List.of(Job.values()));

    @Option(names = "--engines", split = ",", description = "Any of ${COMPLETION-CANDIDATES}. Default: all.")
    List<Contender> contenders = new ArrayList<>(List.of(Contender.values()));

    private final Path home = Path.of(System.getProperty("bench.home", "bench")).toAbsolutePath();
    private final Results results = new Results();
    private final Map<Job, Fingerprint> answers = new EnumMap<>(Job.class);
    private long lastMilliCompared;

    private record Reached(long rows, long nanos) {}

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new KafkaBenchmark())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(arguments));
    }

    @Override
    public Integer call() throws IOException, ExecutionException, InterruptedException {
        Path target = Files.createDirectories(home.resolve("target"));
        Path data = DataCache.usual(home).provide(records, List.of(InputFile.TEMPERATURE, InputFile.HUMIDITY));
        Path scratch = Files.createTempDirectory(target, "kafka-");
        try (LocalBroker broker = new LocalBroker(scratch);
                Topics topics = new Topics(broker.address)) {
            long[] times = topics.load(Topics.TEMPERATURE, data.resolve("temperature.jsonl"), records);
            long[] unused = topics.load(Topics.HUMIDITY, data.resolve("humidity.jsonl"), records);
            lastMilliCompared = times[(int) (records * SHARE_COMPARED)];
            for (int round = 1; round <= rounds; round++) {
                for (Job job : jobs) {
                    for (Contender contender : contenders) {
                        if (contender.takesPartIn(job, job == jobs.get(0))) {
                            run(job, contender, round, broker, topics, scratch);
                        }
                    }
                }
            }
        }
        System.out.println(results.table());
        System.out.println(ratios());
        System.out.println("- " + Machine.hardware() + "; " + Machine.software() + ".");
        return 0;
    }

    private String ratios() {
        StringBuilder table =
                new StringBuilder("| Job | Engine | Against | Rate, within each round |\n|---|---|---|--:|\n");
        for (Job job : jobs) {
            for (Contender braid : List.of(Contender.BRAID_JAVA, Contender.BRAID_SQL)) {
                for (Contender peer : List.of(Contender.KAFKA_STREAMS, Contender.BARE_COPY)) {
                    table.append(results.ratio(name(job, braid), name(job, peer), peer.toString()));
                }
            }
        }
        return table.toString();
    }

    private static String name(Job job, Contender contender) {
        return (contender == Contender.BARE_COPY ? "copy" : job) + " | " + contender;
    }

    private void run(Job job, Contender contender, int round, LocalBroker broker, Topics topics, Path scratch)
            throws IOException, ExecutionException, InterruptedException {
        boolean isCopy = contender == Contender.BARE_COPY;
        String name = name(job, contender);
        String topic = job + "-" + contender + "-" + round;
        long rows = isCopy ? 2L * records : job.rows(records);
        Path log = scratch.resolve(topic + ".log");
        topics.create(topic);

        long start = System.nanoTime();
        Process process = Jvm.start(contender.command(job, broker.address, topic, home, scratch), log);
        Results.Run run;
        try {
            Reached half = await(rows / 2, topic, topics, process, log);
            Reached end = await((long) (rows * SHARE_TIMED), topic, topics, process, log);
            double recordsForARow = 2.0 * records / rows;
            run = new Results.Run(
                    (end.nanos() - start) / 1e9,
                    (end.rows() - half.rows()) * recordsForARow * 1e9 / (end.nanos() - half.nanos()),
                    HighWaterMark.kibibytes(process.pid()));
            Thread.sleep(SETTLING_MILLIS);
        } finally {
            process.destroyForcibly().onExit().join();
        }

        System.err.printf(Locale.ROOT, "round %d: %s: %.2f s, %,.0f/s%n", round, name, run.seconds(), run.rate());
        results.add(name, run);
        if (contender.isEngine() && round == 1) {
            Fingerprint answer = topics.fingerprint(topic, lastMilliCompared);
            if (!answers.computeIfAbsent(job, first -> answer).equals(answer)) {
                throw new IOException(
                        name + " gave " + answer + ", where the first engine gave " + answers.get(job) + ".");
            }
        }
        topics.delete(topic);
    }

    private static Reached await(long rows, String topic, Topics topics, Process process, Path log)
            throws IOException, ExecutionException, InterruptedException {
        long start = System.nanoTime();
        Reached before = new Reached(topics.size(topic), System.nanoTime());
        while (true) {
            Reached now = new Reached(topics.size(topic), System.nanoTime());
            if (now.rows() >= rows) {
                return now;
            }
            if (!process.isAlive() || System.nanoTime() - start > LONGEST_RUN.toNanos()) {
                throw new IOException(topic + " got only " + now.rows() + " rows:\n" + Files.readString(log));
            }
            Thread.sleep(pauseMillis(before, now, rows));
            before = now;
        }
    }

    /** Asking the broker takes CPU time from the contender, so it is asked often only when the goal is near. */
    private static long pauseMillis(Reached before, Reached now, long goal) {
        if (now.rows() == 0) {
            return LONGEST_POLL_MILLIS;
        }
        long gained = now.rows() - before.rows();
        if (gained == 0) {
            return SHORTEST_POLL_MILLIS;
        }
        double millisLeft = (now.nanos() - before.nanos()) / 1e6 * (goal - now.rows()) / gained;
        return Math.max(SHORTEST_POLL_MILLIS, Math.min(LONGEST_POLL_MILLIS, (long) (millisLeft / 3)));
    }
}
