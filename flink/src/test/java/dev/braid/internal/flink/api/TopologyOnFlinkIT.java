package dev.braid.internal.flink.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.braid.error.BraidException;
import dev.braid.internal.flink.cluster.StandaloneCluster;
import dev.braid.streams.Engine;
import dev.braid.streams.From;
import dev.braid.streams.Job;
import dev.braid.streams.Named;
import dev.braid.streams.StreamsBuilder;
import dev.braid.streams.To;
import dev.braid.streams.Topology;
import dev.braid.streams.tally.Outcome;
import dev.braid.streams.tally.Tally;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class TopologyOnFlinkIT {
    @TempDir
    Path folder;

    /** The cluster's processes have none of this program's classes until the job brings them. */
    @Test
    void everyKindOfStepGivesTheEmbeddedRowsAndTally() throws IOException, InterruptedException {
        Engine engine =
                Engine.flink().cluster(StandaloneCluster.shared().address()).parallelism(3);
        Shop.writeInputs(folder);
        Job embedded = new Job(Shop.topology(folder, folder.resolve("embedded")));
        Job onFlink = new Job(Shop.topology(folder, folder.resolve("flink")), new Properties(), engine);
        assertThat(onFlink.tally().steps()).isEqualTo(embedded.tally().steps());

        assertThat(onFlink.describe()).contains("partitioned by");

        Tally expected = embedded.run();
        Tally actual = onFlink.run();

        Map<String, List<String>> rows = Shop.read(folder.resolve("embedded"));
        assertThat(rows)
                .hasSize(11)
                .allSatisfy((name, lines) -> assertThat(lines).as(name).isNotEmpty());
        assertThat(expected.count("share", Outcome.FAILED)).isPositive();
        assertThat(Shop.read(folder.resolve("flink"))).isEqualTo(rows);
        assertThat(mergedFromOneInput("flink")).hasSizeGreaterThan(100).isEqualTo(mergedFromOneInput("embedded"));
        assertThat(actual.toJson()).isEqualTo(expected.toJson());
        assertThat(onFlink.tally().toJson()).isEqualTo(expected.toJson());
    }

    @Test
    void theFileOfRejectsIsTheEmbeddedOne() throws IOException {
        StreamsBuilder builder = new StreamsBuilder();
        builder.stream("numbers", From.values(List.of(2, 0, 5)))
                .mapValues(number -> 10 / number)
                .to("out", To.file(folder.resolve("out.jsonl")));
        Topology topology = builder.build().settingFailuresAside();
        Path rejects = folder.resolve("rejects.jsonl");
        Properties properties = new Properties();
        properties.put("rejects.file", rejects.toString());
        new Job(topology, properties).run();
        String expected = Files.readString(rejects);
        Files.delete(rejects);

        new Job(topology, properties, Engine.flink()).run();

        assertThat(rejects).content().isEqualTo(expected).contains("numbers:2");
    }

    @Test
    void aFunctionThatThrowsFailsTheJobWithItsStepAndRecord() {
        StreamsBuilder builder = new StreamsBuilder();
        builder.stream("numbers", From.values(List.of(2, 0, 5)))
                .mapValues(number -> 10 / number, Named.as("divide"))
                .to("out", To.file(folder.resolve("out.jsonl")));

        try (Job job = new Job(builder.build(), new Properties(), Engine.flink())) {
            assertThatThrownBy(job::run)
                    .isInstanceOf(BraidException.class)
                    .hasMessageStartingWith("TopologyOnFlinkIT.java:")
                    .hasMessageContaining("divide failed on the record at numbers:2")
                    .hasCauseInstanceOf(ArithmeticException.class);
            assertThat(job.tally().sources()).containsExactly("numbers");
        }
    }

    /** In the order in which they were written, which a merge keeps for each of its inputs. */
    private List<String> mergedFromOneInput(String outputs) throws IOException {
        return Files.readAllLines(folder.resolve(outputs).resolve("merged.jsonl")).stream()
                .filter(line -> line.contains("rest"))
                .toList();
    }
}
