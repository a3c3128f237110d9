package dev.braid.internal.bench.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.internal.bench.measure.Measurement;
import dev.braid.internal.bench.measure.Samples;
import dev.braid.internal.bench.workload.Workload;
import java.util.List;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;

class ReportTest {
    @Test
    void showsMediansRangesAndRatiosToBraidOnTheSameWorkload() {
        String table = Report.table(List.of(
                result(Workload.MERGE, "duckdb", run(9, 500), run(3, 100), run(5, 300)),
                result(Workload.MERGE, "braid", run(3, 110), run(1, 90)),
                result(Workload.ASOF, "duckdb", run(7, 50))));

        assertThat(table.lines().skip(2))
                .containsExactly(
                        "| merge | 4,000 | duckdb | 5.00 | 3.00-9.00 | 300 | 2.50 | 3.00 |",
                        "| merge | 4,000 | braid | 2.00 | 1.00-3.00 | 100 | 1.00 | 1.00 |",
                        "| asof | 4,000 | duckdb | 7.00 | 7.00-7.00 | 50 | n/a | n/a |");
    }

    @Test
    void givesNoMemoryFigureUnlessEveryRunHasOne() {
        Measurement unknown = new Measurement(1, OptionalLong.empty());

        assertThat(Report.table(List.of(result(Workload.MERGE, "braid", run(1, 90), unknown))))
                .endsWith("| 1.00-1.00 | n/a | 1.00 | n/a |\n");
    }

    private static Result result(Workload workload, String engine, Measurement... runs) {
        return new Result(workload, engine, 4000, new Samples(List.of(runs)));
    }

    private static Measurement run(double seconds, long mebibytes) {
        return new Measurement(seconds, OptionalLong.of(mebibytes * 1024));
    }
}
