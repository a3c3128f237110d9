package dev.braid.kafka;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.TopologyTestDriver;
import org.apache.kafka.streams.kstream.Branched;
import org.apache.kafka.streams.kstream.BranchedKStream;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.Grouped;
import org.apache.kafka.streams.kstream.JoinWindows;
import org.apache.kafka.streams.kstream.KStream;
import org.apache.kafka.streams.kstream.Materialized;
import org.apache.kafka.streams.kstream.Named;
import org.apache.kafka.streams.kstream.Produced;
import org.apache.kafka.streams.kstream.SessionWindows;
import org.apache.kafka.streams.kstream.StreamJoined;
import org.apache.kafka.streams.kstream.TimeWindows;
import org.apache.kafka.streams.state.BuiltInDslStoreSuppliers;

/** Kafka Streams itself, with its stores in memory. */
final class KafkaStreamsDsl implements Dsl<KStream<String, String>> {
    private static final Serde<String> TEXT = Serdes.String();

    private final StreamsBuilder builder = new StreamsBuilder();
    private final Properties properties = new Properties();

    KafkaStreamsDsl(Path folder) {
        properties.put(StreamsConfig.STATE_DIR_CONFIG, folder.toString());
        properties.put(
                StreamsConfig.DSL_STORE_SUPPLIERS_CLASS_CONFIG,
                BuiltInDslStoreSuppliers.InMemoryDslStoreSuppliers.class);
    }

    @Override
    public KStream<String, String> stream(String topic) {
        return builder.stream(topic, Consumed.with(TEXT, TEXT));
    }

    @Override
    public KStream<String, String> filter(KStream<String, String> stream, BiPredicate<String, String> test) {
        return stream.filter(test::test);
    }

    @Override
    public KStream<String, String> mapValues(KStream<String, String> stream, UnaryOperator<String> mapper) {
        return stream.mapValues(value -> mapper.apply(value));
    }

    @Override
    public KStream<String, String> flatMapValues(
            KStream<String, String> stream, Function<String, List<String>> mapper) {
        return stream.flatMapValues(value -> mapper.apply(value));
    }

    @Override
    public Map<String, KStream<String, String>> split(
            KStream<String, String> stream, String name, List<BiPredicate<String, String>> tests, boolean withDefault) {
        BranchedKStream<String, String> split = stream.split(Named.as(name))
                .branch(tests.get(0)::test, Branched.as("named"))
                .branch(tests.get(1)::test, Branched.withFunction(branch -> branch.mapValues(value -> value + "*")))
                .branch(tests.get(2)::test, Branched.withConsumer(branch -> to(branch, name + "rest")));
        return withDefault ? split.defaultBranch() : split.noDefaultBranch();
    }

    @Override
    public KStream<String, String> merge(KStream<String, String> one, KStream<String, String> other) {
        return one.merge(other);
    }

    @Override
    public KStream<String, String> join(
            KStream<String, String> left, KStream<String, String> right, Duration before, Duration after) {
        return left.join(
                right,
                (one, other) -> one + "+" + other,
                JoinWindows.ofTimeDifferenceWithNoGrace(before).after(after),
                StreamJoined.with(TEXT, TEXT, TEXT));
    }

    @Override
    public KStream<String, String> countInWindows(KStream<String, String> stream, Duration size, Duration advance) {
        return stream.groupByKey(Grouped.with(TEXT, TEXT))
                .windowedBy(TimeWindows.ofSizeWithNoGrace(size).advanceBy(advance))
                .count()
                .toStream((window, count) -> window.toString())
                .mapValues(count -> count.toString());
    }

    @Override
    public KStream<String, String> joinInSessions(KStream<String, String> stream, Duration gap) {
        return stream.groupByKey(Grouped.with(TEXT, TEXT))
                .windowedBy(SessionWindows.ofInactivityGapWithNoGrace(gap))
                .aggregate(
                        () -> "",
                        (key, value, all) -> all + value,
                        (key, one, other) -> one + other,
                        Materialized.with(TEXT, TEXT))
                .toStream((window, all) -> window.toString());
    }

    @Override
    public void to(KStream<String, String> stream, String topic) {
        stream.to(topic, Produced.with(TEXT, TEXT));
    }

    @Override
    public List<List<Message>> run(List<Message> messages, List<String> outputs) {
        try (TopologyTestDriver driver = new TopologyTestDriver(builder.build(), properties)) {
            messages.forEach(message -> driver.createInputTopic(message.topic(), TEXT.serializer(), TEXT.serializer())
                    .pipeInput(message.key(), message.value(), message.millis()));
            return outputs.stream()
                    .map(
                            topic -> driver
                                    .createOutputTopic(topic, TEXT.deserializer(), TEXT.deserializer())
                                    .readRecordsToList()
                                    .stream()
                                    .map(record -> new Message(topic, record.key(), record.value(), record.timestamp()))
                                    .toList())
                    .toList();
        }
    }
}
