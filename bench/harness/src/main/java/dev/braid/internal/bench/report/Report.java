package dev.braid.internal.bench.report;

import static dev.braid.internal.bench.engine.Engines.title;

import dev.braid.internal.bench.engine.Engines;
import dev.braid.internal.bench.measure.Samples;
import dev.braid.internal.bench.workload.Group;
import dev.braid.internal.bench.workload.Workload;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Lays results out in Markdown: for each group, a table of times and one of CPU time and memory. */
public final class Report {
    private static final List<Workload> TIME_BOUND =
            List.of(Workload.MERGE, Workload.WINDOW, Workload.INTERVAL, Workload.ASOF);

    private Report() {}

    public static String tables(List<Result> results) {
        List<String> tables = new ArrayList<>();
        for (Group group : Group.values()) {
            Results own = Results.where(results, result -> result.workload().group() == group);
            if (!own.all().isEmpty()) {
                tables.add(times(own).toString());
                tables.add(costs(own).toString());
            }
        }
        return String.join("\n", tables);
    }

    private static Table times(Results results) {
        List<Ratio> ratios = ratios(results);
        List<String> headings = new ArrayList<>(List.of("Workload", "Rows out"));
        results.engines().forEach(engine -> headings.add(title(engine) + ", seconds"));
        ratios.forEach(ratio -> headings.add(title(ratio.engine()) + " / " + title(ratio.base())));
        Table table = new Table(headings);
        for (Workload workload : results.workloads()) {
            List<String> cells =
                    new ArrayList<>(List.of(workload.toString(), Figures.whole((double) results.rows(workload))));
            for (String engine : results.engines()) {
                cells.add(Figures.withRange(results.samples(workload, engine).seconds(), Figures::hundredths));
            }
            ratios.forEach(ratio -> cells.add(Figures.hundredths(ratio.on(workload, results))));
            table.add(cells);
        }
        if (!ratios.isEmpty() && results.workloads().containsAll(TIME_BOUND)) {
            List<String> cells = new ArrayList<>(List.of("Geometric mean of merge, window, interval and asof"));
            cells.addAll(Collections.nCopies(1 + results.engines().size(), ""));
            ratios.forEach(ratio -> cells.add(Figures.hundredths(geometricMean(ratio, results))));
            table.add(cells);
        }
        return table;
    }

    private static Table costs(Results results) {
        List<String> headings = new ArrayList<>(List.of("Workload"));
        results.engines().forEach(engine -> headings.add(title(engine) + ", CPU seconds"));
        results.engines().forEach(engine -> headings.add(title(engine) + ", peak MiB"));
        Table table = new Table(headings);
        for (Workload workload : results.workloads()) {
            List<String> cells = new ArrayList<>(List.of(workload.toString()));
            List<Samples> all = results.engines().stream()
                    .map(engine -> results.samples(workload, engine))
                    .toList();
            all.forEach(samples -> cells.add(samples.cpuSeconds()
                    .map(spread -> Figures.withRange(spread, Figures::hundredths))
                    .orElse(Figures.UNKNOWN)));
            all.forEach(samples -> cells.add(samples.peakMebibytes()
                    .map(spread -> Figures.withRange(spread, Figures::whole))
                    .orElse(Figures.UNKNOWN)));
            table.add(cells);
        }
        return table;
    }

    private static List<Ratio> ratios(Results results) {
        List<Ratio> ratios = new ArrayList<>();
        results.peers().forEach(peer -> ratios.add(new Ratio(peer, Engines.BRAID)));
        if (results.engines().containsAll(List.of(Engines.FLINK, Engines.BRAID_ON_FLINK))) {
            ratios.add(new Ratio(Engines.FLINK, Engines.BRAID_ON_FLINK));
        }
        return ratios;
    }

    private static double geometricMean(Ratio ratio, Results results) {
        return Math.exp(TIME_BOUND.stream()
                .mapToDouble(workload -> Math.log(ratio.on(workload, results)))
                .average()
                .orElseThrow());
    }

    private record Ratio(String engine, String base) {
        double on(Workload workload, Results results) {
            return results.ratio(workload, engine, base);
        }
    }
}
