package dev.braid.internal.bench;

import dev.braid.internal.bench.check.Fingerprint;
import dev.braid.internal.bench.data.DataCache;
import dev.braid.internal.bench.engine.Engine;
import dev.braid.internal.bench.engine.Engines;
import dev.braid.internal.bench.measure.Machine;
import dev.braid.internal.bench.measure.Measurement;
import dev.braid.internal.bench.measure.Meter;
import dev.braid.internal.bench.measure.Samples;
import dev.braid.internal.bench.workload.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The command line behind {@code bench/run-checkpoints}. */
@Command(
        name = "bench/run-checkpoints",
        sortOptions = false,
        description =
                "Times the interval join with and without checkpoints, then kills it again and again, and checks that all give the same rows.")
public final class CheckpointCommand implements Callable<Integer> {
    private static final Workload WORKLOAD = Workload.INTERVAL;

    /** Each killed run lives for about this share of an undisturbed one's time, past its start-up. */
    private static final double SHARE_PER_LIFE = 0.15;

    @Option(names = "--records", paramLabel = "N", description = "In each stream. Default: ${DEFAULT-VALUE}.")
    int records = 2_000_000;

    @Option(names = "--rounds", paramLabel = "N", description = "Default: ${DEFAULT-VALUE}.")
    int rounds = 9;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this help.")
    boolean help;

    private final Engine braid;
    private final DataCache cache;
    private final Meter meter;
    private final Path target;

    private CheckpointCommand(Path home, Meter meter) {
        this.braid = Engines.braid(home);
        this.target = home.resolve("target");
        this.cache = DataCache.usual(home);
        this.meter = meter;
    }

    public static void main(String[] arguments) throws InterruptedException {
        Path home = Path.of(System.getProperty("bench.home", "bench")).toAbsolutePath();
        System.exit(new CommandLine(new CheckpointCommand(home, Meter.forThisSystem())).execute(arguments));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (rounds < 1 || records < 1) {
            System.err.println("--rounds and --records must be at least 1.");
            return CommandLine.ExitCode.USAGE;
        }
        braid.prepare();
        Path data = cache.provide(records, WORKLOAD.inputs());
        Path scratch = Files.createTempDirectory(Files.createDirectories(target), "run-");
        Path output = scratch.resolve("out.jsonl");
        Path log = scratch.resolve("braid.log");
        List<String> plain = braid.command(WORKLOAD, data, output);
        // Untimed, since the launcher may have to build.
        Measurement unused = meter.run(plain, log);
        Fingerprint expected = Fingerprint.ofRows(output, Optional.empty());
        List<Measurement> without = new ArrayList<>();
        List<Measurement> with = new ArrayList<>();
        for (int round = 0; round < rounds; round++) {
            empty(scratch);
            without.add(meter.run(plain, log));
            empty(scratch);
            with.add(meter.run(keeping(plain, scratch, "1s"), log));
            check(output, expected);
        }
        System.out.println("- No checkpoints: " + describe(new Samples(without)));
        System.out.printf(
                Locale.ROOT,
                "- One each second: %s, which is %.2f times as long%n",
                describe(new Samples(with)),
                new Samples(with).medianSeconds() / new Samples(without).medianSeconds());
        empty(scratch);
        int kills = killUntilItEnds(keeping(plain, scratch, "100ms"), scratch, new Samples(without).medianSeconds());
        check(output, expected);
        System.out.println("- One each 100 ms, killed " + kills + " times: the same " + expected);
        System.out.println("- Rounds: " + rounds + ". Hardware: " + Machine.hardware() + ".");
        empty(scratch);
        Files.delete(scratch);
        return CommandLine.ExitCode.OK;
    }

    private static int killUntilItEnds(List<String> command, Path scratch, double undisturbedSeconds)
            throws IOException, InterruptedException {
        Random random = new Random(1);
        Path log = scratch.resolve("braid.log");
        for (int kills = 0; ; kills++) {
            Process process = new ProcessBuilder(command)
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start();
            // Lives grow longer, so that it ends however slowly it starts.
            double seconds = 0.4 + 0.02 * kills + 2 * SHARE_PER_LIFE * undisturbedSeconds * random.nextDouble();
            if (process.waitFor(Math.round(seconds * 1000), TimeUnit.MILLISECONDS)) {
                if (process.exitValue() != 0) {
                    throw new IOException("The job failed:\n" + Files.readString(log));
                }
                return kills;
            }
            process.destroyForcibly().waitFor();
        }
    }

    private static List<String> keeping(List<String> command, Path scratch, String interval) {
        List<String> longer = new ArrayList<>(command);
        longer.addAll(List.of("--state", scratch.resolve("state").toString(), "--checkpoint-interval", interval));
        return longer;
    }

    private static void check(Path output, Fingerprint expected) throws IOException {
        Fingerprint found = Fingerprint.ofRows(output, Optional.empty());
        if (!found.equals(expected)) {
            throw new IOException(output + " has " + found + ", and not " + expected + ".");
        }
    }

    private static String describe(Samples samples) {
        return String.format(
                Locale.ROOT,
                "%.2f s (%.2f to %.2f)",
                samples.medianSeconds(),
                samples.seconds().least(),
                samples.seconds().most());
    }

    private static void empty(Path folder) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path path : paths.skip(1).sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        }
    }
}
