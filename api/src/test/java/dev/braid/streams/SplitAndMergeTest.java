package dev.braid.streams;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.braid.streams.tally.Outcome;
import dev.braid.streams.tally.Tally;
import dev.braid.streams.test.TestInputTopic;
import dev.braid.streams.test.TopologyTestDriver;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SplitAndMergeTest {
    enum Type {
        TEMPERATURE,
        PROXIMITY,
        HUMIDITY
    }

    record Sensor(String id, Type type, double reading) {}

    private static final From<String, Sensor> SENSORS =
            From.file(Path.of("in.jsonl"), Sensor.class).keyedBy(Sensor::id);
    private static final To<Object> OUT = To.file(Path.of("out.jsonl"));

    private final StreamsBuilder builder = new StreamsBuilder();

    @Test
    void oldSensorsAreSplitConvertedAndMergedWithNewOnes() {
        Map<String, KStream<String, Sensor>> branches = builder.stream("combined", SENSORS)
                .split(Named.as("sensor-"))
                .branch((key, sensor) -> sensor.type() == Type.TEMPERATURE, Branched.as("temperature"))
                .branch(
                        (key, sensor) -> sensor.type() == Type.PROXIMITY,
                        Branched.withFunction(old -> old.mapValues(SplitAndMergeTest::feetToMetres), "proximity"))
                .defaultBranch(Branched.withConsumer(rest -> rest.to("unknown", OUT)));
        builder.stream("temperature", SENSORS)
                .merge(branches.get("sensor-temperature"))
                .to("temperatures", OUT);
        builder.stream("proximity", SENSORS)
                .merge(branches.get("sensor-proximity"))
                .to("proximities", OUT);

        try (TopologyTestDriver driver = new TopologyTestDriver(builder.build())) {
            TestInputTopic<String, Sensor> combined = driver.createInputTopic("combined");
            combined.pipeInput(new Sensor("a", Type.PROXIMITY, 10));
            driver.createInputTopic("proximity").pipeInput(new Sensor("b", Type.PROXIMITY, 10));
            combined.pipeInput(new Sensor("c", Type.TEMPERATURE, 21));
            combined.pipeInput(new Sensor("d", Type.HUMIDITY, 40));

            assertThat(driver.createOutputTopic("proximities").readKeyValuesToMap())
                    .containsExactly(
                            entry("a", new Sensor("a", Type.PROXIMITY, 3.048)),
                            entry("b", new Sensor("b", Type.PROXIMITY, 10)));
            assertThat(driver.createOutputTopic("temperatures").readValuesToList())
                    .containsExactly(new Sensor("c", Type.TEMPERATURE, 21));
            assertThat(driver.createOutputTopic("unknown").readKeyValue().key).isEqualTo("d");
            assertThat(driver.tally().steps()).containsExactly("sensor-", "select_1", "merge_1", "merge_2");
            assertThat(driver.tally().written("proximities")).isEqualTo(2);
        }
        assertThat(branches).containsOnlyKeys("sensor-temperature", "sensor-proximity");
    }

    @Test
    void theFirstMatchWinsAndTheRestCountAsFiltered() {
        List<Integer> even = new ArrayList<>();
        List<Integer> small = new ArrayList<>();
        Map<String, KStream<Void, Integer>> branches = builder.stream("numbers", From.values(List.of(1, 2, 3, 4, 5)))
                .split()
                .branch((key, number) -> number % 2 == 0)
                .branch((key, number) -> number < 4)
                .noDefaultBranch();
        branches.get("1").to("even", To.collection(even));
        branches.get("2").to("small", To.collection(small));

        Tally tally = new Job(builder.build()).run();

        assertThat(even).containsExactly(2, 4);
        assertThat(small).containsExactly(1, 3);
        assertThat(tally.count("split_1", Outcome.PASSED)).isEqualTo(4);
        assertThat(tally.count("split_1", Outcome.FILTERED)).isEqualTo(1);
    }

    @Test
    void aMissingBranchNamesThoseThatThereAre() {
        Map<String, KStream<String, Sensor>> branches = builder.stream("in", SENSORS)
                .split(Named.as("sensor-"))
                .branch((key, sensor) -> true, Branched.as("all"))
                .defaultBranch();

        assertThatThrownBy(() -> branches.get("all"))
                .hasMessage("The split has no branch named 'all'. It has: [sensor-all, sensor-0].");
        assertThat(branches.containsKey("all")).isFalse();
    }

    @Test
    void eachReaderOfAStreamSeesItsOwnRecords() {
        List<String> seen = new ArrayList<>();
        KStream<Integer, String> words = builder.stream("lines", From.values(List.of("to be", "", "or")))
                .flatMapValues(line -> line.isEmpty() ? List.<String>of() : List.of(line.split(" ", -1)))
                .selectKey((key, word) -> word.length());
        words.map((length, word) -> KeyValue.pair(word, length))
                .filterNot((word, length) -> word.equals("be"))
                .flatMap((word, length) -> List.of(KeyValue.pair(word, 1), KeyValue.pair(word + "!", length)))
                .foreach((key, value) -> seen.add(key + value));
        words.peek((length, word) -> seen.add(length + word));

        Tally tally = new Job(builder.build()).run();

        assertThat(seen).containsExactly("to1", "to!2", "2to", "2be", "or1", "or!2", "2or");
        assertThat(tally.count("flat_map_1", Outcome.FILTERED)).isEqualTo(1);
        assertThat(tally.written("foreach_1")).isEqualTo(4);
    }

    @Test
    void aMergeByTimeSortsAndBreaksTiesByInput() {
        List<String> merged = new ArrayList<>();
        ValueMapper<String, Instant> time = text -> Instant.ofEpochSecond(Long.parseLong(text.substring(1)));
        builder.stream("a", From.<String>values(List.of("a3", "a1")).timedBy(time))
                .mergeByTime(builder.stream(
                        "b", From.<String>values(List.of("b1", "b2")).timedBy(time)))
                .to("out", To.collection(merged));

        new Job(builder.build()).run();

        assertThat(merged).containsExactly("a1", "b1", "b2", "a3");
    }

    private static Sensor feetToMetres(Sensor sensor) {
        return new Sensor(sensor.id(), sensor.type(), sensor.reading() * 0.3048);
    }
}
