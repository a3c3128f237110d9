package dev.braid.internal.bench.report;

import dev.braid.internal.bench.engine.Engines;
import dev.braid.internal.bench.measure.Samples;
import dev.braid.internal.bench.workload.Workload;
import java.util.List;
import java.util.function.Predicate;

/** Results of one size, in which each of the engines did each of the workloads. */
record Results(List<Result> all) {
    static Results where(List<Result> results, Predicate<Result> test) {
        return new Results(results.stream().filter(test).toList());
    }

    List<Workload> workloads() {
        return all.stream().map(Result::workload).distinct().toList();
    }

    List<String> engines() {
        return all.stream().map(Result::engine).distinct().toList();
    }

    /** The engines that can be compared with Braid, which are none if it did not run. */
    List<String> peers() {
        return engines().contains(Engines.BRAID)
                ? engines().stream().filter(name -> !name.equals(Engines.BRAID)).toList()
                : List.of();
    }

    long rows(Workload workload) {
        return find(workload, engines().get(0)).rows();
    }

    Samples samples(Workload workload, String engine) {
        return find(workload, engine).samples();
    }

    /** How many times as long the first engine took as the second. */
    double ratio(Workload workload, String engine, String base) {
        return samples(workload, engine).medianSeconds()
                / samples(workload, base).medianSeconds();
    }

    private Result find(Workload workload, String engine) {
        return all.stream()
                .filter(result ->
                        result.workload() == workload && result.engine().equals(engine))
                .findFirst()
                .orElseThrow();
    }
}
