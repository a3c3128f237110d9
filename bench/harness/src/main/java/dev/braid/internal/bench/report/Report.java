package dev.braid.internal.bench.report;

import dev.braid.internal.bench.engine.Engines;
import dev.braid.internal.bench.measure.Samples;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;

/** Lays results out in Markdown. */
public final class Report {
    private static final String UNKNOWN = "n/a";
    private static final String HEADER = """
            | Workload | Rows out | Engine | Seconds | Range | Peak MiB | Time / Braid's | Memory / Braid's |
            |---|--:|---|--:|--:|--:|--:|--:|
            """;

    private Report() {}

    public static String table(List<Result> results) {
        StringBuilder table = new StringBuilder(HEADER);
        for (Result result : results) {
            Optional<Samples> braid = results.stream()
                    .filter(other -> other.workload() == result.workload()
                            && other.engine().equals(Engines.BRAID))
                    .map(Result::samples)
                    .findFirst();
            table.append("| ").append(String.join(" | ", cells(result, braid))).append(" |\n");
        }
        return table.toString();
    }

    private static List<String> cells(Result result, Optional<Samples> braid) {
        Samples samples = result.samples();
        OptionalDouble peak = samples.medianPeakMebibytes();
        return List.of(
                result.workload().toString(),
                String.format(Locale.ROOT, "%,d", result.rows()),
                result.engine(),
                hundredths(samples.medianSeconds()),
                hundredths(samples.fastestSeconds()) + "-" + hundredths(samples.slowestSeconds()),
                peak.isPresent() ? Long.toString(Math.round(peak.getAsDouble())) : UNKNOWN,
                braid.map(base -> hundredths(samples.medianSeconds() / base.medianSeconds()))
                        .orElse(UNKNOWN),
                braid.map(base -> ratio(peak, base.medianPeakMebibytes())).orElse(UNKNOWN));
    }

    private static String ratio(OptionalDouble value, OptionalDouble base) {
        return value.isPresent() && base.isPresent() ? hundredths(value.getAsDouble() / base.getAsDouble()) : UNKNOWN;
    }

    private static String hundredths(double value) {
        return String.format(Locale.ROOT, "%.2f", value);
    }
}
