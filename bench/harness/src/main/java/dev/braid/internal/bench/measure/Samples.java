package dev.braid.internal.bench.measure;

import java.util.List;
import java.util.OptionalDouble;

/** The runs of one engine on one workload. */
public record Samples(List<Measurement> runs) {
    public Samples {
        if (runs.isEmpty()) {
            throw new IllegalArgumentException("There must be at least one run.");
        }
        runs = List.copyOf(runs);
    }

    public double medianSeconds() {
        return median(sortedSeconds());
    }

    public double fastestSeconds() {
        return sortedSeconds()[0];
    }

    public double slowestSeconds() {
        return sortedSeconds()[runs.size() - 1];
    }

    /** Empty unless the memory of every run is known. */
    public OptionalDouble medianPeakMebibytes() {
        double[] peaks = runs.stream()
                .flatMapToLong(run -> run.peakKibibytes().stream())
                .mapToDouble(kibibytes -> kibibytes / 1024.0)
                .sorted()
                .toArray();
        return peaks.length == runs.size() ? OptionalDouble.of(median(peaks)) : OptionalDouble.empty();
    }

    private double[] sortedSeconds() {
        return runs.stream().mapToDouble(Measurement::wallSeconds).sorted().toArray();
    }

    private static double median(double[] sorted) {
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }
}
