package dev.braid.internal.bench.measure;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.DoubleStream;

/** The runs of one engine on one workload. A figure is absent unless every run has it. */
public record Samples(List<Measurement> runs) {
    public Samples {
        if (runs.isEmpty()) {
            throw new IllegalArgumentException("There must be at least one run.");
        }
        runs = List.copyOf(runs);
    }

    public Spread seconds() {
        return Spread.of(runs.stream().mapToDouble(Measurement::wallSeconds));
    }

    public double medianSeconds() {
        return seconds().median();
    }

    public Optional<Spread> cpuSeconds() {
        return ofAll(run -> run.cpuSeconds().stream());
    }

    public Optional<Spread> peakMebibytes() {
        return ofAll(run -> run.peakKibibytes().stream().mapToDouble(kibibytes -> kibibytes / 1024.0));
    }

    private Optional<Spread> ofAll(Function<Measurement, DoubleStream> figure) {
        double[] values = runs.stream().flatMapToDouble(figure).toArray();
        return values.length == runs.size() ? Optional.of(Spread.of(DoubleStream.of(values))) : Optional.empty();
    }
}
