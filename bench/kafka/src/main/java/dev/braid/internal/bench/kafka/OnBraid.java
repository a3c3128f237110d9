package dev.braid.internal.bench.kafka;

import static java.util.Objects.requireNonNull;

import dev.braid.kafka.Consumed;
import dev.braid.kafka.Produced;
import dev.braid.streams.Branched;
import dev.braid.streams.JoinWindows;
import dev.braid.streams.KStream;
import dev.braid.streams.Named;
import dev.braid.streams.StreamsBuilder;
import java.time.Duration;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;

/** {@link OnKafkaStreams} ported to Braid's API, with as many threads and otherwise its defaults. */
public final class OnBraid {
    private static final Serde<byte[]> BYTES = Serdes.ByteArray();

    private OnBraid() {}

    /** Takes the job, the broker and the topic to write. It runs until it is ended. */
    public static void main(String[] arguments) {

        StreamsBuilder builder = new StreamsBuilder();
        KStream<byte[], byte[]> temperatures = builder.stream(Topics.TEMPERATURE, Consumed.with(BYTES, BYTES));
        KStream<byte[], byte[]> humidities = builder.stream(Topics.HUMIDITY, Consumed.with(BYTES, BYTES));
        Produced<byte[], byte[]> produced = Produced.with(BYTES, BYTES);
        if (Job.valueOf(arguments[0]) == Job.INTERVAL) {
            temperatures
                    .leftJoin(
                            humidities,
                            Readings::joined,
                            JoinWindows.ofTimeDifferenceWithNoGrace(Duration.ofMillis(10)))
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
        settings.put("application.id", arguments[2]);
        settings.put("bootstrap.servers", arguments[1]);
        settings.put("num.stream.threads", String.valueOf(Topics.PARTITIONS));
        new dev.braid.streams.Job(builder.build(), settings).run();
    }
}
