package dev.braid.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.streams.JoinWindows;
import dev.braid.streams.KStream;
import dev.braid.streams.StreamsBuilder;
import dev.braid.streams.test.TestInputTopic;
import dev.braid.streams.test.TopologyTestDriver;
import java.time.Duration;
import java.util.List;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A topic that only a join reads takes a shorter way to it, which must not show in the results. */
class JoinedTopicsTest {
    private static final JoinWindows WINDOW = JoinWindows.ofTimeDifferenceWithNoGrace(Duration.ofSeconds(1));
    private static final Serde<String> TEXT = Serdes.String();
    private static final Serde<byte[]> BYTES = Serdes.ByteArray();
    private static final Serde<String> CHECKED = Serdes.serdeFrom(TEXT.serializer(), new CheckingDeserializer());

    private final StreamsBuilder builder = new StreamsBuilder();

    private static final class CheckingDeserializer extends StringDeserializer {
        @Override
        public String deserialize(String topic, byte[] bytes) {
            String text = super.deserialize(topic, bytes);
            if (text.equals("bad")) {
                throw new IllegalArgumentException("it is bad");
            }
            return text.equals("nothing") ? null : text;
        }
    }

    /** What else the topology does with the join's left input. */
    enum Use {
        NONE,
        STEP_BEFORE,
        SECOND_READER;

        <K, V> KStream<K, V> of(KStream<K, V> stream) {
            if (this == SECOND_READER) {
                stream.foreach((key, value) -> {});
            }
            return this == STEP_BEFORE ? stream.filter((key, value) -> true) : stream;
        }
    }

    @ParameterizedTest
    @EnumSource
    void whatASerdeRefusesIsMalformedAndWhatItMakesNullIsLeftOut(Use use) {
        use.of(builder.stream("left", Consumed.with(TEXT, CHECKED)))
                .outerJoin(
                        builder.stream("right", Consumed.with(TEXT, TEXT)), (one, other) -> one + "+" + other, WINDOW)
                .to("out", Produced.with(TEXT, TEXT));

        try (TopologyTestDriver driver = new TopologyTestDriver(builder.build())) {
            TestInputTopic<String, String> left = driver.createInputTopic("left");
            left.pipeInput("k", "bad", 1);
            left.pipeInput("k", "nothing", 2);
            left.pipeInput("k", null, 3);
            left.pipeInput(null, "keyless", 4);
            left.pipeInput("k", "a", 5);
            driver.createInputTopic("right").pipeInput("k", "b", 6);
            driver.createInputTopic("right").pipeInput("other", "c", 7);
            driver.drain();

            assertThat(driver.createOutputTopic("out").readKeyValuesToList())
                    .map(record -> record.key + ": " + record.value)
                    .containsExactlyInAnyOrder("null: keyless+null", "k: a+b", "other: null+c");
            assertThat(driver.tally().malformed("left")).isOne();
        }
    }

    @ParameterizedTest
    @EnumSource
    void keysOfAnyBytesMeetTheirEqualsAlone(Use use) {
        List<byte[]> keys = List.of(
                new byte[0], new byte[] {-1}, "/w==".getBytes(UTF_8), "//8=".getBytes(UTF_8), "a".getBytes(UTF_8));
        use.of(builder.stream("left", Consumed.with(BYTES, TEXT)))
                .join(builder.stream("right", Consumed.with(BYTES, TEXT)), (one, other) -> one + other, WINDOW)
                .to("out", Produced.with(BYTES, TEXT));

        try (TopologyTestDriver driver = new TopologyTestDriver(builder.build())) {
            for (int index = 0; index < keys.size(); index++) {
                driver.createInputTopic("left").pipeInput(keys.get(index), "" + index, index);
                driver.createInputTopic("right").pipeInput(keys.get(index), "" + index, index);
            }

            assertThat(driver.createOutputTopic("out").readValuesToList())
                    .containsExactly("00", "11", "22", "33", "44");
        }
    }

    @Test
    void theRejectsOfSeveralTopicsHaveTheMalformedRecordsOfEach() {
        Consumed<String, String> consumed = Consumed.with(TEXT, CHECKED);
        builder.stream(List.of("one", "two"), consumed)
                .rejects()
                .mapValues(reject -> reject.step() + " " + reject.text())
                .to("dead", Produced.with(TEXT, TEXT));
        builder.stream("one", consumed)
                .rejects()
                .mapValues(reject -> reject.step())
                .to("dead-of-one", Produced.with(TEXT, TEXT));

        try (TopologyTestDriver driver = new TopologyTestDriver(builder.build())) {
            driver.createInputTopic("one").pipeInput("k", "bad", 1);
            driver.createInputTopic("two").pipeInput("k", "good", 2);
            driver.createInputTopic("two").pipeInput("k", "bad", 3);

            assertThat(driver.createOutputTopic("dead").readValuesToList()).containsExactly("one bad", "two bad");
            assertThat(driver.createOutputTopic("dead-of-one").readValuesToList())
                    .containsExactly("one");
        }
    }

    @Test
    void aKeyThatItsSerdeRefusesMakesItsRecordMalformed() {
        builder.stream("left", Consumed.with(CHECKED, TEXT))
                .leftJoin(builder.stream("right", Consumed.with(TEXT, TEXT)), (one, other) -> one + other, WINDOW)
                .to("out", Produced.with(TEXT, TEXT));

        try (TopologyTestDriver driver = new TopologyTestDriver(builder.build())) {
            driver.createInputTopic("left").pipeInput("bad", "a", 1);
            driver.createInputTopic("left").pipeInput("k", "b", 2);
            driver.createInputTopic("right").pipeInput("k", "c", 3);
            driver.drain();

            assertThat(driver.createOutputTopic("out").readValuesToList()).containsExactly("bc");
            assertThat(driver.tally().malformed("left")).isOne();
        }
    }

    @Test
    void everySinkGetsTheJoinersValueAndANullOneIsATombstone() {
        KStream<String, String> joined = builder.stream("left", Consumed.with(TEXT, TEXT))
                .join(
                        builder.stream("right", Consumed.with(TEXT, TEXT)),
                        (one, other) -> other.isEmpty() ? null : one + other,
                        WINDOW);
        joined.to("typed", Produced.with(TEXT, TEXT));
        joined.to("again", Produced.with(TEXT, TEXT));

        try (TopologyTestDriver driver = new TopologyTestDriver(builder.build())) {
            driver.createInputTopic("left").pipeInput("k", "a", 1);
            driver.createInputTopic("right").pipeInput("k", "b", 2);
            driver.createInputTopic("right").pipeInput("k", "", 3);
            driver.createInputTopic("right").pipeInput("k", "c", 4);

            assertThat(driver.createOutputTopic("typed").readValuesToList()).containsExactly("ab", null, "ac");
            assertThat(driver.createOutputTopic("again").readValuesToList()).containsExactly("ab", null, "ac");
        }
    }

    @Test
    void aTopicJoinsItself() {
        KStream<String, String> stream = builder.stream("in", Consumed.with(TEXT, TEXT));
        stream.join(stream, (one, other) -> one + other, WINDOW).to("out", Produced.with(TEXT, TEXT));

        try (TopologyTestDriver driver = new TopologyTestDriver(builder.build())) {
            driver.createInputTopic("in").pipeInput("k", "a", 1);
            driver.createInputTopic("in").pipeInput("k", "b", 2);

            assertThat(driver.createOutputTopic("out").readValuesToList())
                    .containsExactlyInAnyOrder("aa", "ab", "ba", "bb");
        }
    }

    @Test
    void bytesAreNotTheTextOrNumberThatTheySpell() {
        List<Object> keys = List.of("42".getBytes(UTF_8), 42L, true, "true");
        builder.stream("in", Consumed.with(TEXT, TEXT))
                .deduplicate((key, index) -> keys.get(Integer.parseInt(index)), Duration.ofSeconds(1))
                .to("out", Produced.with(TEXT, TEXT));

        try (TopologyTestDriver driver = new TopologyTestDriver(builder.build())) {
            List.of("0", "1", "2", "3", "0")
                    .forEach(index -> driver.createInputTopic("in").pipeInput("k", index, 1));
            driver.drain();

            assertThat(driver.createOutputTopic("out").readValuesToList()).containsExactly("0", "1", "2", "3");
        }
    }
}
