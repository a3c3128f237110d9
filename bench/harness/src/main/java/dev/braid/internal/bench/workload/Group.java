package dev.braid.internal.bench.workload;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Workloads that are run and reported together. */
public enum Group {
    /** One for each kind of job, beside every peer. */
    MAIN,
    /** Harder inputs and queries, mostly the interval join with one thing changed, beside DuckDB. */
    GENERAL;

    public List<Workload> workloads() {
        return Arrays.stream(Workload.values())
                .filter(workload -> workload.group() == this)
                .toList();
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
