package dev.braid.internal.bench;

import dev.braid.internal.bench.engine.Engine;
import dev.braid.internal.bench.engine.Engines;
import dev.braid.internal.bench.measure.Meter;
import dev.braid.internal.bench.report.Chart;
import dev.braid.internal.bench.report.Report;
import dev.braid.internal.bench.report.Result;
import dev.braid.internal.bench.workload.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The command line behind {@code bench/run}. */
@Command(
        name = "bench/run",
        description = "Times Braid and its peers as whole processes on the same generated files, checks that they"
                + " give the same rows, and prints Markdown tables.")
public final class BenchCommand extends WorkloadsCommand {
    @Option(
            names = "--engines",
            paramLabel = "NAME",
            split = ",",
            description = "Default: ${DEFAULT-VALUE}. There is also braid-on-flink. Flink does only the main group.")
    List<String> engineNames = new ArrayList<>(List.of(Engines.BRAID, Engines.DUCKDB, Engines.FLINK));

    @Option(
            names = "--flink-rounds",
            paramLabel = "N",
            description = "Has Flink SQL, which takes most of the time, run in only so many of the rounds.")
    int flinkRounds = Integer.MAX_VALUE;

    @Option(names = "--chart", paramLabel = "FILE", description = "Also draws the times there, in SVG.")
    Optional<Path> chart = Optional.empty();

    private BenchCommand() {
        super(5, "main", "general");
    }

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new BenchCommand()).execute(arguments));
    }

    @Override
    void run(List<Workload> workloads, Path scratch) throws IOException, InterruptedException {
        require(flinkRounds >= 1, "--flink-rounds must be at least 1.");
        chart.map(Path::toAbsolutePath)
                .map(Path::getParent)
                .ifPresent(
                        folder -> require(Files.isDirectory(folder), "The folder for --chart is missing: " + folder));
        List<Engine> engines = engines(engineNames, workloads);
        Meter meter = Meter.forThisSystem();
        Benchmark benchmark = prepared(engines, meter, scratch);
        List<Result> results = new ArrayList<>();
        for (Workload workload : workloads) {
            results.addAll(benchmark.measure(workload, List.of(records), this::roundsOf));
        }
        System.out.println(Report.tables(results));
        boolean fewer = engines.stream().anyMatch(engine -> roundsOf(engine) < rounds);
        System.out.printf(
                Locale.ROOT,
                "- Records: %,d. Alternating rounds: %d%s. Figures are medians, with their range.%n",
                records,
                rounds,
                fewer ? ", with Flink SQL in " + flinkRounds : "");
        printComparison(engines, meter);
        if (chart.isPresent()) {
            Files.writeString(chart.get(), Chart.svg(results));
        }
    }

    private int roundsOf(Engine engine) {
        return engine.name().equals(Engines.FLINK) ? Math.min(rounds, flinkRounds) : rounds;
    }
}
