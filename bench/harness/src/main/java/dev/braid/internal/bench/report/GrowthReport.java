package dev.braid.internal.bench.report;

import static dev.braid.internal.bench.engine.Engines.title;

import dev.braid.internal.bench.engine.Engines;
import dev.braid.internal.bench.measure.Samples;
import dev.braid.internal.bench.workload.Workload;
import java.util.ArrayList;
import java.util.List;

/** Lays out results of two sizes side by side. */
public final class GrowthReport {
    private static final String TO = " → ";

    private GrowthReport() {}

    public static String table(List<Result> results, int smallerRecords) {
        Results small = Results.where(results, result -> result.records() == smallerRecords);
        Results large = Results.where(results, result -> result.records() != smallerRecords);
        List<String> headings = new ArrayList<>(List.of("Workload", "Rows out", "Growth"));
        for (String engine : large.engines()) {
            headings.addAll(List.of(title(engine) + ", seconds", "Growth", "Peak MiB"));
        }
        large.peers().forEach(peer -> headings.add(title(peer) + " / Braid, at the larger size"));
        Table table = new Table(headings);
        for (Workload workload : large.workloads()) {
            double fewer = (double) small.rows(workload);
            double more = (double) large.rows(workload);
            List<String> cells = new ArrayList<>(List.of(
                    workload.toString(),
                    Figures.whole(fewer) + TO + Figures.whole(more),
                    Figures.hundredths(more / fewer)));
            for (String engine : large.engines()) {
                cells.addAll(growth(small.samples(workload, engine), large.samples(workload, engine)));
            }
            large.peers().forEach(peer -> cells.add(Figures.hundredths(large.ratio(workload, peer, Engines.BRAID))));
            table.add(cells);
        }
        return table.toString();
    }

    private static List<String> growth(Samples small, Samples large) {
        return List.of(
                Figures.hundredths(small.medianSeconds())
                        + TO
                        + Figures.withRange(large.seconds(), Figures::hundredths),
                Figures.hundredths(large.medianSeconds() / small.medianSeconds()),
                peak(small) + TO + peak(large));
    }

    private static String peak(Samples samples) {
        return samples.peakMebibytes()
                .map(spread -> Figures.whole(spread.median()))
                .orElse(Figures.UNKNOWN);
    }
}
