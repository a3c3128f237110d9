package dev.braid.internal.bench;

import dev.braid.internal.bench.check.Fingerprint;
import dev.braid.internal.bench.data.DataCache;
import dev.braid.internal.bench.data.InputFile;
import dev.braid.internal.bench.engine.Engine;
import dev.braid.internal.bench.measure.Measurement;
import dev.braid.internal.bench.measure.Meter;
import dev.braid.internal.bench.measure.Samples;
import dev.braid.internal.bench.report.Result;
import dev.braid.internal.bench.workload.Workload;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Times engines in turn, and checks every run's answer against the workload's first. */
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
        Workload tiny = Workload.STARTUP;
        Path data = cache.provide(tiny.records(0), tiny.inputs());
        for (Engine engine : engines) {
            progress.println("Preparing " + engine.name());
            engine.prepare();
            Path output = scratch.resolve(engine.name() + "-untimed.jsonl");
            run(engine, tiny, data, output);
            Files.delete(output);
        }
    }

    List<Result> measure(Workload workload, int records, int rounds) throws IOException, InterruptedException {
        progress.println("Providing the inputs of " + workload);
        Path data = cache.provide(workload.records(records), workload.inputs());
        List<Engine> able =
                engines.stream().filter(engine -> engine.does(workload)).toList();
        if (able.isEmpty()) {
            return List.of();
        }
        Map<String, List<Measurement>> runs = new HashMap<>();
        Answer first = null;
        // Taking turns spreads a noisy minute over all engines instead of charging it to one.
        for (int round = 1; round <= rounds; round++) {
            for (Engine engine : able) {
                Path output = scratch.resolve(workload + "-" + engine.name() + "-" + round + workload.outputEnding());
                Measurement run = run(engine, workload, data, output);
                runs.computeIfAbsent(engine.name(), name -> new ArrayList<>()).add(run);
                progress.printf(Locale.ROOT, "  round %d, %s: %.2f s%n", round, engine.name(), run.wallSeconds());

                if (first == null) {
                    first = Answer.read(engine, workload, output);
                } else {
                    // Comparing bytes is much quicker than reading rows, and an engine may give the same each time.
                    if (Files.mismatch(first.file(), output) >= 0) {
                        first.requireSameAs(Answer.read(engine, workload, output));
                    }
                    Files.delete(output);
                }
            }
        }
        if (first == null) {
            throw new IllegalArgumentException("There must be at least one engine and one round.");
        }
        Files.delete(first.file());
        long rows = first.fingerprint().rows();
        return able.stream()
                .map(Engine::name)
                .map(name -> new Result(workload, name, rows, new Samples(runs.getOrDefault(name, List.of()))))
                .toList();
    }

    private Measurement run(Engine engine, Workload workload, Path data, Path output)
            throws IOException, InterruptedException {
        // Reading the inputs puts them in the page cache, so that no engine waits for the disk.
        for (InputFile input : workload.inputs()) {
            Files.copy(data.resolve(input.fileName()), OutputStream.nullOutputStream());
        }
        Path log = scratch.resolve(engine.name() + ".log");
        Measurement measurement = meter.run(engine.command(workload, data, output), log);
        Files.delete(log);
        return measurement;
    }

    private record Answer(Path file, Fingerprint fingerprint) {
        static Answer read(Engine engine, Workload workload, Path file) throws IOException {
            if (workload.outputEnding().equals(".csv")) {
                return new Answer(file, Fingerprint.ofCsv(file));
            }
            return new Answer(
                    file,
                    engine.writesChanges(workload)
                            ? Fingerprint.ofChanges(file)
                            : Fingerprint.ofRows(file, workload.orderedBy()));
        }

        void requireSameAs(Answer other) throws IOException {
            if (!fingerprint.equals(other.fingerprint)) {
                throw new IOException("Two answers differ. Both are kept for comparing:\n  " + file + ": " + fingerprint
                        + "\n  " + other.file + ": " + other.fingerprint);
            }
        }
    }
}
