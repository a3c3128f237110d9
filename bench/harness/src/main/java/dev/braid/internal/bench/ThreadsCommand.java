package dev.braid.internal.bench;

import dev.braid.internal.bench.data.DataCache;
import dev.braid.internal.bench.engine.Engine;
import dev.braid.internal.bench.engine.Engines;
import dev.braid.internal.bench.measure.Meter;
import dev.braid.internal.bench.report.Table;
import dev.braid.internal.bench.threads.Division;
import dev.braid.internal.bench.threads.PoolShare;
import dev.braid.internal.bench.threads.ThreadTimes;
import dev.braid.internal.bench.workload.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The command line behind {@code bench/run-threads}. */
@Command(
        name = "bench/run-threads",
        description = "Shows where Braid's CPU time goes, and how much of it only one thread can do. It needs Linux.")
public final class ThreadsCommand extends WorkloadsCommand {
    private static final String METHOD = """
            - Each round has a plain run, whose threads' CPU times come from /proc, and one under Java Flight Recorder.
            - The operators' thread decodes and encodes when it would otherwise wait. The recording's samples tell how \
            much, and the pool's share of that run is applied to the plain one.
            - On one thread: all but the pool and the compiler. The pool's part includes reading a file and writing \
            one, each of which one thread does at a time.""";

    private final Engine braid = Engines.braid(home);

    private ThreadsCommand() {
        super(3, "merge", "window", "interval", "asof", "lookup", "reconcile");
    }

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new ThreadsCommand()).execute(arguments));
    }

    @Override
    void run(List<Workload> workloads, Path scratch) throws IOException, InterruptedException {
        require(ThreadTimes.isAvailable(), "This needs Linux, which has each thread's CPU time in /proc.");
        Benchmark unused = prepared(List.of(braid), Meter.forThisSystem(), scratch);
        Table table = new Table(List.of(
                "Workload",
                "CPU seconds",
                "Start-up and operators",
                "Decoding and encoding pool",
                "Compiler",
                "Collector and the rest of the JVM",
                "On one thread"));
        for (Workload workload : workloads) {
            System.err.println("Measuring " + workload);
            List<Division> divisions = new ArrayList<>();
            for (int round = 0; round < rounds; round++) {
                divisions.add(measure(workload, scratch));
            }
            table.add(row(workload, divisions));
        }
        System.out.println(table);
        System.out.printf(
                Locale.ROOT,
                "- Records: %,d. Rounds: %d. A row is the round with the median share on one thread, and ends with"
                        + " that share's range.%n",
                records,
                rounds);
        System.out.println(METHOD);
        printVersions(List.of(braid));
    }

    private Division measure(Workload workload, Path scratch) throws IOException, InterruptedException {
        Path data = DataCache.usual(home).provide(workload.records(records), workload.inputs());
        Path output = scratch.resolve("out" + workload.outputEnding());
        Path log = scratch.resolve("braid.log");
        Path recording = scratch.resolve("braid.jfr");
        List<String> plain = braid.command(workload, data, output);
        List<String> recorded = new ArrayList<>(List.of("env", "BRAID_OPTS=" + PoolShare.javaOptions(recording)));
        recorded.addAll(plain);

        double poolShare = PoolShare.in(recording, ThreadTimes.secondsByName(recorded, log));
        Files.delete(recording);
        Files.delete(output);
        Division division = Division.of(ThreadTimes.secondsByName(plain, log), poolShare);
        Files.delete(output);
        Files.delete(log);
        return division;
    }

    private static List<String> row(Workload workload, List<Division> rounds) {
        List<Division> sorted = rounds.stream()
                .sorted(Comparator.comparingDouble(Division::serialShare))
                .toList();
        Division median = sorted.get(sorted.size() / 2);
        return List.of(
                workload.toString(),
                String.format(Locale.ROOT, "%.2f", median.totalSeconds()),
                percent(median.operatorSeconds() / median.totalSeconds()),
                percent(median.poolSeconds() / median.totalSeconds()),
                percent(median.compilerSeconds() / median.totalSeconds()),
                percent(median.collectorSeconds() / median.totalSeconds()),
                percent(median.serialShare()) + " (" + percent(sorted.get(0).serialShare()) + "-"
                        + percent(sorted.get(sorted.size() - 1).serialShare()) + ")");
    }

    private static String percent(double share) {
        return Math.round(100 * share) + "%";
    }
}
