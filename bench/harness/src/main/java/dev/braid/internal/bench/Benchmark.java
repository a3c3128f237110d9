package dev.braid.internal.bench;

import dev.braid.internal.bench.data.DataCache;
import dev.braid.internal.bench.engine.Engine;
import dev.braid.internal.bench.measure.Meter;
import dev.braid.internal.bench.report.Result;
import dev.braid.internal.bench.workload.Workload;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ToIntFunction;

/** Times engines in turn. */
final class Benchmark {
    private final List<Engine> engines;
    private final DataCache cache;
    private final Meter meter;
    private final Path scratch;
    private final PrintStream progress;

    /** Outputs and logs go in {@code scratch}, which is left empty unless something fails. */
    Benchmark(List<Engine> engines, DataCache cache, Meter meter, Path scratch, PrintStream progress) {
        this.engines = engines;
        this.cache = cache;
        this.meter = meter;
        this.scratch = scratch;
        this.progress = progress;
    }

    /** Builds each engine and runs it once, so that no timed run pays for a build or a class archive. */
    void prepare() throws IOException, InterruptedException {
        for (Engine engine : engines) {
            progress.println("Preparing " + engine.name());
            engine.prepare();
            new Trial(Workload.STARTUP, 0, cache, meter, scratch).run(engine);
        }
    }

    /** Gives a result for each size and each engine that does the workload. */
    List<Result> measure(Workload workload, List<Integer> sizes, ToIntFunction<Engine> rounds)
            throws IOException, InterruptedException {
        List<Engine> able =
                engines.stream().filter(engine -> engine.does(workload)).toList();
        if (able.isEmpty()) {
            return List.of();
        }
        progress.println("Providing the inputs of " + workload);
        List<Trial> trials = new ArrayList<>();
        for (int records : sizes) {
            trials.add(new Trial(workload, records, cache, meter, scratch));
        }
        // Taking turns spreads a noisy minute over all engines and sizes instead of charging it to one.
        int lastRound = able.stream().mapToInt(rounds).max().orElseThrow();
        for (int round = 1; round <= lastRound; round++) {
            for (Trial trial : trials) {
                for (Engine engine : able) {
                    if (round <= rounds.applyAsInt(engine)) {
                        double seconds = trial.run(engine).wallSeconds();
                        progress.printf(Locale.ROOT, "  round %d, %s: %.2f s%n", round, engine.name(), seconds);
                    }
                }
            }
        }
        return trials.stream().flatMap(trial -> trial.results().stream()).toList();
    }
}
