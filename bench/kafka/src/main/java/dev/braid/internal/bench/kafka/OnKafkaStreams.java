package dev.braid.internal.bench.kafka;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.kstream.Branched;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.JoinWindows;
import org.apache.kafka.streams.kstream.KStream;
import org.apache.kafka.streams.kstream.Named;
import org.apache.kafka.streams.kstream.Produced;
import org.apache.kafka.streams.kstream.StreamJoined;
import org.apache.kafka.streams.state.BuiltInDslStoreSuppliers;

/** The jobs on Kafka Streams at its fastest: a thread for each partition, stores in memory, and no changelogs. */
public final class OnKafkaStreams {
    private static final Serde<byte[]> BYTES = Serdes.ByteArray();

    private OnKafkaStreams() {}

    /** Takes the job, the broker, the topic to write and a folder for state. It runs until it is ended. */
    public static void main(String[] arguments) {
        StreamJoined<byte[], byte[], byte[]> stores = StreamJoined.with(BYTES, BYTES, BYTES)
                .withDslStoreSuppliers(BuiltInDslStoreSuppliers.IN_MEMORY)
                .withLoggingDisabled();

        StreamsBuilder builder = new StreamsBuilder();
        KStream<byte[], byte[]> temperatures = builder.stream(Topics.TEMPERATURE, Consumed.with(BYTES, BYTES));
        KStream<byte[], byte[]> humidities = builder.stream(Topics.HUMIDITY, Consumed.with(BYTES, BYTES));
        Produced<byte[], byte[]> produced = Produced.with(BYTES, BYTES);
        if (Job.valueOf(arguments[0]) == Job.INTERVAL) {
            temperatures
                    .leftJoin(
                            humidities,
                            Readings::joined,
                            JoinWindows.ofTimeDifferenceWithNoGrace(Duration.ofMillis(10)),
                            stores)
                    .to(arguments[2], produced);
        } else {
            Map<String, KStream<byte[], byte[]>> branches = temperatures
                    .split(Named.as("t-"))
                    .branch(
                            (key, value) -> Readings.isHot(value),
                            Branched.withConsumer(
                                    hot -> hot.mapValues(Readings::renamed).to(arguments[2], produced)))
                    .defaultBranch(Branched.as("mild"));
            requireNonNull(branches.get("t-mild")).merge(humidities).to(arguments[2], produced);
        }

        Properties settings = new Properties();
        settings.putAll(BareCopy.CONSUMER);
        settings.putAll(BareCopy.PRODUCER);
        // Its own default is longer, and so gives fuller batches.
        settings.remove("linger.ms");
        settings.put("application.id", arguments[2]);
        settings.put("bootstrap.servers", arguments[1]);
        settings.put("state.dir", arguments[3]);
        settings.put("num.stream.threads", String.valueOf(Topics.PARTITIONS));
        settings.put("buffered.records.per.partition", "50000");
        settings.put("poll.ms", "10");
        // Otherwise it gives out unmatched rows only once a second.
        settings.put("__emit.interval.ms.kstreams.outer.join.spurious.results.fix__", "50");
        new KafkaStreams(builder.build(), settings).start();
    }
}
