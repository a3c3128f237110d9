package dev.braid.internal.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.braid.internal.bench.data.DataCache;
import dev.braid.internal.bench.engine.Engine;
import dev.braid.internal.bench.engine.Engines;
import dev.braid.internal.bench.measure.Meter;
import dev.braid.internal.bench.report.Result;
import dev.braid.internal.bench.workload.Workload;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@EnabledOnOs({OS.LINUX, OS.MAC})
class BenchmarkTest {
    @TempDir
    Path data;

    @TempDir
    Path scratch;

    @Test
    void agreeingEnginesAreMeasuredAndLeaveNothingBehind() throws Exception {
        List<Result> results =
                measure(Workload.ASOF, new Filter("forwards", "cat"), new Filter("backwards", "sort -r"));

        assertThat(results).extracting(Result::engine).containsExactly("forwards", "backwards");
        assertThat(results).allSatisfy(result -> {
            assertThat(result.rows()).isEqualTo(100);
            assertThat(result.samples().runs()).hasSize(2);
        });
        assertThat(scratch).isEmptyDirectory();
    }

    @Test
    void lostRowFailsTheBenchmarkAndKeepsBothAnswers() {
        assertThatThrownBy(() -> measure(Workload.ASOF, new Filter("whole", "cat"), new Filter("lossy", "sed 1d")))
                .hasMessageContainingAll("Two answers differ", "100 rows", "99 rows");
        assertThat(scratch.toFile().list()).containsExactlyInAnyOrder("asof-whole-1.jsonl", "asof-lossy-1.jsonl");
    }

    @Test
    void eachSizeHasAnAnswerOfItsOwnAndEachEngineItsRounds() throws Exception {
        List<Engine> engines = List.of(new Filter("often", "cat"), new Filter("once", "sort"));
        PrintStream silent = new PrintStream(OutputStream.nullOutputStream());
        List<Result> results = new Benchmark(engines, new DataCache(data), Meter.forThisSystem(), scratch, silent)
                .measure(Workload.ASOF, List.of(10, 30), engine -> engine.name().equals("once") ? 1 : 3);

        assertThat(results)
                .map(result -> result.engine() + " " + result.rows() + " "
                        + result.samples().runs().size())
                .containsExactly("often 10 3", "once 10 1", "often 30 3", "once 30 1");
    }

    @Test
    void mergeMustBeInTimeOrder() {
        assertThatThrownBy(() -> measure(Workload.MERGE, new Filter("by-device", "sort")))
                .hasMessageContaining("ts goes down");
    }

    @ParameterizedTest
    @EnumSource
    void everyEngineHasAScriptFor(Workload workload) {
        Path home = Path.of("..").toAbsolutePath().normalize();
        List<String> inputs = workload.inputs().stream()
                .map(input -> "${data}/" + input.fileName())
                .toList();
        for (Engine engine : Engines.all(home)) {
            if (!engine.does(workload)) {
                continue;
            }
            assertThat(engine.command(workload, data, scratch))
                    .filteredOn(argument -> argument.endsWith(".sql"))
                    .singleElement()
                    .satisfies(script -> assertThat(Path.of(script)).content().contains(inputs));
        }
    }

    private List<Result> measure(Workload workload, Engine... engines) throws Exception {
        PrintStream silent = new PrintStream(OutputStream.nullOutputStream());
        Benchmark benchmark =
                new Benchmark(List.of(engines), new DataCache(data), Meter.forThisSystem(), scratch, silent);
        benchmark.prepare();
        return benchmark.measure(workload, List.of(100), engine -> 2);
    }

    /** An engine whose answer is the temperatures, passed through a shell command. */
    private record Filter(String name, String filter) implements Engine {
        @Override
        public String version() {
            return "1";
        }

        @Override
        public void prepare() {}

        @Override
        public List<String> command(Workload workload, Path data, Path output) {
            return List.of(
                    "sh",
                    "-c",
                    filter + " <\"$0\" >\"$1\"",
                    data.resolve("temperature.jsonl").toString(),
                    output.toString());
        }
    }
}
