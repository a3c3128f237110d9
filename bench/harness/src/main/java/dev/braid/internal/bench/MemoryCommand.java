package dev.braid.internal.bench;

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
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The command line behind {@code bench/run-memory}. */
@Command(
        name = "bench/run-memory",
        sortOptions = false,
        description = "Times the reconcile workload with and without a memory budget, checks that both give the same"
                + " bytes, and prints a Markdown table.")
public final class MemoryCommand implements Callable<Integer> {
    private static final Workload WORKLOAD = Workload.RECONCILE;

    @Option(
            names = "--records",
            paramLabel = "N",
            split = ",",
            defaultValue = "2000000,20000000",
            description = "Rows in both files together. Default: ${DEFAULT-VALUE}.")
    List<Integer> sizes = new ArrayList<>();

    @Option(names = "--memory", paramLabel = "SIZE", description = "Default: ${DEFAULT-VALUE}.")
    String memory = "32m";

    @Option(names = "--rounds", paramLabel = "N", description = "Default: ${DEFAULT-VALUE}.")
    int rounds = 3;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this help.")
    boolean help;

    private final Engine braid;
    private final DataCache cache;
    private final Meter meter;
    private final Path target;

    private MemoryCommand(Path home, Meter meter) {
        this.braid = Engines.braid(home);
        this.target = home.resolve("target");
        this.cache = DataCache.usual(home);
        this.meter = meter;
    }

    public static void main(String[] arguments) throws InterruptedException {
        Path home = Path.of(System.getProperty("bench.home", "bench")).toAbsolutePath();
        System.exit(new CommandLine(new MemoryCommand(home, Meter.forThisSystem())).execute(arguments));
    }

    @Override
    public Integer call() throws InterruptedException {
        if (rounds < 1 || sizes.stream().anyMatch(records -> records < 2)) {
            System.err.println("--rounds must be at least 1, and --records at least 2.");
            return CommandLine.ExitCode.USAGE;
        }
        try {
            braid.prepare();
            // Untimed, since the launcher may have to build.
            measure(2, 1);
            System.out.println("| Rows | Seconds | With --memory " + memory + " | Ratio | Peak MiB | With --memory "
                    + memory + " |");
            System.out.println("|--:|--:|--:|--:|--:|--:|");
            for (int records : sizes) {
                System.out.println(measure(records, rounds));
            }
            System.out.println("\n- Rounds: " + rounds + ". Figures are medians. Both gave the same bytes each time.");
            System.out.println("- Hardware: " + Machine.hardware() + ".");
            return CommandLine.ExitCode.OK;
        } catch (IOException e) {
            System.err.println(e.getClass() == IOException.class ? e.getMessage() : e.toString());
            return CommandLine.ExitCode.SOFTWARE;
        }
    }

    /** Gives a row of the table. */
    private String measure(int records, int times) throws IOException, InterruptedException {
        Path data = cache.provide(records, WORKLOAD.inputs());
        Path scratch = Files.createTempDirectory(Files.createDirectories(target), "run-");
        Path freeOutput = scratch.resolve("free.jsonl");
        Path boundOutput = scratch.resolve("bound.jsonl");
        Path log = scratch.resolve("braid.log");
        List<String> withBudget = new ArrayList<>(braid.command(WORKLOAD, data, boundOutput));
        withBudget.addAll(List.of("--memory", memory));
        List<Measurement> free = new ArrayList<>();
        List<Measurement> bound = new ArrayList<>();
        for (int round = 0; round < times; round++) {
            free.add(meter.run(braid.command(WORKLOAD, data, freeOutput), log));
            bound.add(meter.run(withBudget, log));
            if (Files.mismatch(freeOutput, boundOutput) >= 0) {
                throw new IOException("The two answers differ. Both are kept in " + scratch + ".");
            }
            Files.delete(freeOutput);
            Files.delete(boundOutput);
        }
        Files.delete(log);
        Files.delete(scratch);
        return row(records, new Samples(free), new Samples(bound));
    }

    private static String row(int records, Samples free, Samples bound) {
        return String.format(
                Locale.ROOT,
                "| %,d | %.2f | %.2f | %.1f | %s | %s |",
                records,
                free.medianSeconds(),
                bound.medianSeconds(),
                bound.medianSeconds() / free.medianSeconds(),
                peak(free),
                peak(bound));
    }

    private static String peak(Samples samples) {
        return samples.peakMebibytes()
                .map(peak -> String.format(Locale.ROOT, "%,.0f", peak.median()))
                .orElse("n/a");
    }
}
