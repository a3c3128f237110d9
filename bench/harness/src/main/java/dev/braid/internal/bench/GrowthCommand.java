package dev.braid.internal.bench;

import dev.braid.internal.bench.engine.Engine;
import dev.braid.internal.bench.engine.Engines;
import dev.braid.internal.bench.measure.Meter;
import dev.braid.internal.bench.report.GrowthReport;
import dev.braid.internal.bench.report.Result;
import dev.braid.internal.bench.workload.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The command line behind {@code bench/run-growth}. */
@Command(
        name = "bench/run-growth",
        description = "Times each workload at two sizes, and prints how rows, time and memory grow. By default it"
                + " needs 6 GB of disk for the data, and 3 GB more while it runs.")
public final class GrowthCommand extends WorkloadsCommand {
    @Option(
            names = "--times",
            paramLabel = "N",
            description = "The larger size, as a multiple of --records. Default: ${DEFAULT-VALUE}.")
    int times = 10;

    @Option(names = "--engines", paramLabel = "NAME", split = ",", description = "Default: ${DEFAULT-VALUE}.")
    List<String> engineNames = new ArrayList<>(List.of(Engines.BRAID, Engines.DUCKDB));

    private GrowthCommand() {
        super(5, "main");
    }

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new GrowthCommand()).execute(arguments));
    }

    @Override
    void run(List<Workload> workloads, Path scratch) throws IOException, InterruptedException {
        require(times >= 2, "--times must be at least 2.");
        require(records <= Integer.MAX_VALUE / times, "--records and --times make over two billion records.");
        List<Workload> growing = workloads.stream()
                .filter(workload -> workload != Workload.STARTUP)
                .toList();
        require(!growing.isEmpty(), "The startup workload has one size. Name another.");
        List<Engine> engines = engines(engineNames, growing);
        for (Engine engine : engines) {
            require(
                    growing.stream().allMatch(engine::does),
                    engine.name() + " does only some of --workloads. Time those in a run of their own.");
        }
        Meter meter = Meter.forThisSystem();
        Benchmark benchmark = prepared(engines, meter, scratch);
        List<Result> results = new ArrayList<>();
        for (Workload workload : growing) {
            results.addAll(benchmark.measure(workload, List.of(records, records * times), engine -> rounds));
        }
        System.out.println(GrowthReport.table(results, records));
        System.out.printf(
                Locale.ROOT,
                "- Records: %,d → %,d. Alternating rounds: %d. Figures are medians, with the larger size's range.%n",
                records,
                records * times,
                rounds);
        printComparison(engines, meter);
    }
}
