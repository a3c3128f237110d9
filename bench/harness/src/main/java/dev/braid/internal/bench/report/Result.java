package dev.braid.internal.bench.report;

import dev.braid.internal.bench.measure.Samples;
import dev.braid.internal.bench.workload.Workload;

/** What one engine did on one workload, at the size that {@code --records} would name. */
public record Result(Workload workload, int records, String engine, long rows, Samples samples) {}
