package dev.braid.internal.bench.kafka;

import dev.braid.internal.bench.check.Fingerprint;
import dev.braid.internal.bench.data.DataCache;
import dev.braid.internal.bench.data.InputFile;
import dev.braid.internal.bench.measure.HighWaterMark;
import dev.braid.internal.bench.measure.Machine;
import dev.braid.internal.bench.measure.Measurement;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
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
    private static final long POLL_MILLIS = 40;
    private static final long SETTLING_MILLIS = 700;

    @Option(names = "--records", description = "In each of the two topics. Default: ${DEFAULT-VALUE}.")
    int records = 2_000_000;

    @Option(names = "--rounds", description = "Default: ${DEFAULT-VALUE}.")
    int rounds = 3;

    @Option(names = "--jobs", split = ",", description = "Any of ${COMPLETION-CANDIDATES}. Default: all.")
    List<Job> jobs = new ArrayList<>(List.of(Job.values()));

    @Option(names = "--engines", split = ",", description = "Any of ${COMPLETION-CANDIDATES}. Default: all.")
    List<Contender> contenders = new ArrayList<>(List.of(Contender.values()));

    private final Path home = Path.of(System.getProperty("bench.home", "bench")).toAbsolutePath();
    private final Map<String, List<Measurement>> results = new LinkedHashMap<>();
    private final Map<Job, Fingerprint> answers = new EnumMap<>(Job.class);
    private long lastMilliCompared;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new KafkaBenchmark())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(arguments));
    }

    @Override
    public Integer call() throws IOException, ExecutionException, InterruptedException {
        Path target = Files.createDirectories(home.resolve("target"));
        Path data = new DataCache(target.resolve("data"))
                .provide(records, List.of(InputFile.TEMPERATURE, InputFile.HUMIDITY));
        Path scratch = Files.createTempDirectory(target, "kafka-");
        try (LocalBroker broker = new LocalBroker(scratch);
                Topics topics = new Topics(broker.address)) {
            long[] times = topics.load(Topics.TEMPERATURE, data.resolve("temperature.jsonl"), records);
            long[] unused = topics.load(Topics.HUMIDITY, data.resolve("humidity.jsonl"), records);
            lastMilliCompared = times[(int) (records * SHARE_COMPARED)];
            for (int round = 1; round <= rounds; round++) {
                for (Job job : jobs) {
                    for (Contender contender : contenders) {
                        // The copy is the same whatever the job.
                        if (contender != Contender.BARE_COPY || job == jobs.get(0)) {
                            run(job, contender, round, broker, topics, scratch);
                        }
                    }
                }
            }
        }
        print();
        return 0;
    }

    private void run(Job job, Contender contender, int round, LocalBroker broker, Topics topics, Path scratch)
            throws IOException, ExecutionException, InterruptedException {
        boolean isCopy = contender == Contender.BARE_COPY;
        String name = (isCopy ? "copy" : job) + " | " + contender;
        String topic = job + "-" + contender + "-" + round;
        long rows = isCopy ? 2L * records : job.rows(records);
        Path log = scratch.resolve(topic + ".log");
        topics.create(topic);

        long start = System.nanoTime();
        Process process = Jvm.start(contender.command(job, broker.address, topic, home, scratch), log);
        Measurement measurement;
        try {
            while (topics.size(topic) < rows * SHARE_TIMED) {
                if (!process.isAlive() || System.nanoTime() - start > LONGEST_RUN.toNanos()) {
                    throw new IOException(
                            name + " gave only " + topics.size(topic) + " rows:\n" + Files.readString(log));
                }
                Thread.sleep(POLL_MILLIS);
            }
            measurement = new Measurement(
                    (System.nanoTime() - start) / 1e9, OptionalLong.of(HighWaterMark.kibibytes(process.pid())));
            Thread.sleep(SETTLING_MILLIS);
        } finally {
            process.destroyForcibly().onExit().join();
        }

        System.err.printf(Locale.ROOT, "round %d: %s: %.2f s%n", round, name, measurement.wallSeconds());
        results.computeIfAbsent(name, unused -> new ArrayList<>()).add(measurement);
        if (!isCopy && round == 1) {
            Fingerprint answer = topics.fingerprint(topic, lastMilliCompared);
            if (!answers.computeIfAbsent(job, first -> answer).equals(answer)) {
                throw new IOException(
                        name + " gave " + answer + ", where the first engine gave " + answers.get(job) + ".");
            }
        }
        topics.delete(topic);
    }

    private void print() throws IOException, InterruptedException {
        System.out.println("| Job | Engine | Seconds | Records read a second | Peak MiB |\n|---|---|--:|--:|--:|");
        results.forEach((name, runs) -> {
            List<Double> seconds =
                    runs.stream().map(Measurement::wallSeconds).sorted().toList();
            long kibibytes = runs.stream()
                    .map(run -> run.peakKibibytes().orElse(0))
                    .sorted()
                    .toList()
                    .get(runs.size() / 2);
            double median = seconds.get(runs.size() / 2);
            System.out.printf(
                    Locale.ROOT,
                    "| %s | %.2f (%.2f-%.2f) | %,.0f | %,d |%n",
                    name,
                    median,
                    seconds.get(0),
                    seconds.get(runs.size() - 1),
                    2 * records * SHARE_TIMED / median,
                    kibibytes >> 10);
        });
        System.out.println("\n- " + Machine.hardware() + "; " + Machine.software() + ".");
    }
}
