package dev.braid.internal.bench.measure;

import java.util.stream.DoubleStream;

/** What the rounds gave for one figure. */
public record Spread(double median, double least, double most) {
    static Spread of(DoubleStream values) {
        double[] sorted = values.sorted().toArray();
        int last = sorted.length - 1;
        return new Spread((sorted[last / 2] + sorted[sorted.length / 2]) / 2, sorted[0], sorted[last]);
    }
}
