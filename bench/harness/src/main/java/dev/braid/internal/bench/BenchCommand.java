package dev.braid.internal.bench;

import dev.braid.internal.bench.data.DataCache;
import dev.braid.internal.bench.engine.Engine;
import dev.braid.internal.bench.engine.Engines;
import dev.braid.internal.bench.measure.Machine;
import dev.braid.internal.bench.measure.Meter;
import dev.braid.internal.bench.report.Report;
import dev.braid.internal.bench.report.Result;
import dev.braid.internal.bench.workload.Workload;
import dev.braid.internal.bench.workload.WorkloadNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The command line behind {@code bench/run}. */
@Command(
        name = "bench/run",
        sortOptions = false,
        description = "Times Braid and its peers as whole processes on the same generated files, checks that they"
                + " give the same rows, and prints a Markdown table.",
        footer = "%nThe data is kept in bench/target/data, or in the folder that BRAID_BENCH_DATA names.",
        exitCodeListHeading = "%nExit status:%n",
        exitCodeList = {"0:All answers agree.", "1:An engine failed, or answers differ.", "2:The command is wrong."})
public final class BenchCommand implements Callable<Integer> {
    @Option(
            names = "--records",
            paramLabel = "N",
            description = "Records in each stream; reconcile has half in each file. Default: ${DEFAULT-VALUE}.")
    int records = 2_000_000;

    @Option(
            names = "--rounds",
            paramLabel = "N",
            description = "Timed runs of each engine on each workload. Default: ${DEFAULT-VALUE}.")
    int rounds = 3;

    @Option(
            names = "--workloads",
            paramLabel = "NAME",
            split = ",",
            completionCandidates = WorkloadNames.class,
            description = "Groups or workloads: ${COMPLETION-CANDIDATES}. Default: ${DEFAULT-VALUE}.")
    List<String> workloadNames = new ArrayList<>(List.of("main", "general"));

    @Option(names = "--engines", paramLabel = "NAME", split = ",", description = "Default: ${DEFAULT-VALUE}.")
    List<String> engineNames;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this help.")
    boolean help;

    private final Path home;
    private final Map<String, Engine> known = new LinkedHashMap<>();

    private BenchCommand(Path home) {
        this.home = home;
        Engines.all(home).forEach(engine -> known.put(engine.name(), engine));
        this.engineNames = new ArrayList<>(known.keySet());
    }

    public static void main(String[] arguments) {
        Path home = Path.of(System.getProperty("bench.home", "bench")).toAbsolutePath();
        System.exit(new CommandLine(new BenchCommand(home)).execute(arguments));
    }

    @Override
    public Integer call() throws InterruptedException {
        Optional<String> mistake = mistake();
        if (mistake.isPresent()) {
            System.err.println(mistake.get());
            return CommandLine.ExitCode.USAGE;
        }
        List<Workload> workloads;
        try {
            workloads = new WorkloadNames().resolve(workloadNames);
        } catch (IllegalArgumentException e) {
            System.err.println(e.getMessage());
            return CommandLine.ExitCode.USAGE;
        }
        try {
            run(
                    workloads,
                    engineNames.stream()
                            .distinct()
                            .map(known::get)
                            .filter(engine -> workloads.stream().anyMatch(engine::does))
                            .toList());
            return CommandLine.ExitCode.OK;
        } catch (IOException e) {
            // The JDK's subclasses name only a file in their message; their type says what went wrong.
            System.err.println(e.getClass() == IOException.class ? e.getMessage() : e.toString());
            return CommandLine.ExitCode.SOFTWARE;
        }
    }

    private Optional<String> mistake() {
        if (records < 2) {
            return Optional.of("--records must be at least 2, so that every file has a row.");
        }
        if (rounds < 1) {
            return Optional.of("--rounds must be at least 1.");
        }
        if (workloadNames.isEmpty() || engineNames.isEmpty()) {
            return Optional.of("--workloads and --engines each need at least one name.");
        }
        return engineNames.stream()
                .filter(name -> !known.containsKey(name))
                .map(name -> "There is no engine '" + name + "'. Use any of: " + String.join(", ", known.keySet()))
                .findFirst();
    }

    private void run(List<Workload> workloads, List<Engine> engines) throws IOException, InterruptedException {
        Path target = Files.createDirectories(home.resolve("target"));
        Path scratch = Files.createTempDirectory(target, "run-");
        Meter meter = Meter.forThisSystem();
        Benchmark benchmark = new Benchmark(engines, DataCache.usual(home), meter, scratch, System.err);
        benchmark.prepare();
        List<Result> results = new ArrayList<>();
        for (Workload workload : workloads) {
            results.addAll(benchmark.measure(workload, records, rounds));
        }
        System.out.println(Report.table(results));
        printConditions(engines, meter);
        Files.delete(scratch);
    }

    private void printConditions(List<Engine> engines, Meter meter) throws IOException, InterruptedException {
        List<String> versions = new ArrayList<>();
        for (Engine engine : engines) {
            versions.add(engine.name() + " " + engine.version());
        }
        System.out.printf(
                Locale.ROOT, "- Records: %,d. Rounds: %d. Seconds and memory are medians.%n", records, rounds);
        System.out.println("- Answers: "
                + (engines.size() > 1 ? "all engines gave the same rows." : "not compared with another engine's."));
        System.out.println("- Hardware: " + Machine.hardware() + ".");
        System.out.println("- Software: " + Machine.software() + "; " + String.join(", ", versions) + ".");
        System.out.println("- Peak resident memory: " + meter.memorySource() + ".");
    }
}
