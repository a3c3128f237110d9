package dev.braid.internal.bench.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.internal.bench.measure.Measurement;
import dev.braid.internal.bench.measure.Samples;
import dev.braid.internal.bench.workload.Workload;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.xml.sax.InputSource;

class ReportTest {
    @Test
    void showsMediansRangesAndRatiosToBraid() {
        String tables = Report.tables(List.of(
                result(Workload.MERGE, "braid", run(3, 110), run(1, 90)),
                result(Workload.MERGE, "duckdb", run(9, 1500), run(3, 100), run(5, 300)),
                result(Workload.WIDE, "duckdb", run(7, 50))));

        assertThat(tables).isEqualTo("""
                | Workload | Rows out | Braid, seconds | DuckDB, seconds | DuckDB / Braid |
                |---|--:|--:|--:|--:|
                | merge | 4,000 | 2.00 (1.00-3.00) | 5.00 (3.00-9.00) | 2.50 |

                | Workload | Braid, CPU seconds | DuckDB, CPU seconds | Braid, peak MiB | DuckDB, peak MiB |
                |---|--:|--:|--:|--:|
                | merge | 4.00 (2.00-6.00) | 10.00 (6.00-18.00) | 100 (90-110) | 300 (100-1,500) |

                | Workload | Rows out | DuckDB, seconds |
                |---|--:|--:|
                | wide | 4,000 | 7.00 (7.00-7.00) |

                | Workload | DuckDB, CPU seconds | DuckDB, peak MiB |
                |---|--:|--:|
                | wide | 14.00 (14.00-14.00) | 50 (50-50) |
                """);
    }

    @Test
    void geometricMeanCoversOnlyTheTimeBoundWorkloads() {
        List<Result> results = new ArrayList<>();
        Map.of(Workload.MERGE, 1, Workload.WINDOW, 2, Workload.INTERVAL, 2, Workload.ASOF, 64, Workload.LOOKUP, 900)
                .forEach((workload, seconds) -> results.addAll(
                        List.of(result(workload, "braid", run(2, 1)), result(workload, "flink", run(seconds, 1)))));

        assertThat(Report.tables(results)).contains("interval and asof |  |  |  | 2.00 |\n");
    }

    @Test
    void givesNoFigureUnlessEveryRunHasIt() {
        Measurement unknown = new Measurement(1, OptionalDouble.empty(), OptionalLong.empty());

        assertThat(Report.tables(List.of(result(Workload.MERGE, "braid", run(1, 90), unknown))))
                .endsWith("| merge | n/a | n/a |\n");
    }

    @Test
    void growthComparesEachEngineWithItselfAndThenWithBraid() {
        String table = GrowthReport.table(
                List.of(
                        result(Workload.ASOF, "braid", run(1, 90)),
                        result(Workload.ASOF, "duckdb", run(2, 300)),
                        new Result(Workload.ASOF, 20_000, "braid", 44_000, new Samples(List.of(run(8, 91)))),
                        new Result(Workload.ASOF, 20_000, "duckdb", 44_000, new Samples(List.of(run(24, 3000))))),
                2000);

        assertThat(table.lines().skip(2))
                .containsExactly("| asof | 4,000 → 44,000 | 11.00 | 1.00 → 8.00 (8.00-8.00) | 8.00 | 90 → 91"
                        + " | 2.00 → 24.00 (24.00-24.00) | 12.00 | 300 → 3,000 | 3.00 |");
    }

    @Test
    void chartsBarsAreInProportionToTheMedians() throws Exception {
        String svg = Chart.svg(List.of(
                result(Workload.MERGE, "braid", run(1, 1), run(2, 1), run(19, 1)),
                result(Workload.MERGE, "duckdb", run(6, 1))));

        // The first two rectangles are the legend's.
        String bar = "(//*[local-name()='rect'])";
        assertThat(XPathFactory.newInstance()
                        .newXPath()
                        .evaluate(bar + "[4]/@width div " + bar + "[3]/@width", new InputSource(new StringReader(svg))))
                .isEqualTo("3");
    }

    private static Result result(Workload workload, String engine, Measurement... runs) {
        return new Result(workload, 2000, engine, 4000, new Samples(List.of(runs)));
    }

    private static Measurement run(double seconds, long mebibytes) {
        return new Measurement(seconds, OptionalDouble.of(2 * seconds), OptionalLong.of(mebibytes * 1024));
    }
}
