package dev.braid.internal.bench.report;

import dev.braid.internal.bench.measure.Samples;
import dev.braid.internal.bench.workload.Workload;

/** What one engine did on one workload. */
public record Result(Workload workload, String engine, long rows, Samples samples) {}
