package dev.braid.internal.bench.kafka;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Future;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** A yardstick: a consumer and a producer on one thread, which copy both topics, and look at nothing. */
public final class BareCopy {
    static final Map<String, Object> CONSUMER = Map.of(
            "auto.offset.reset",
            "earliest",
            "max.poll.records",
            10_000,
            "max.partition.fetch.bytes",
            4 << 20,
            "receive.buffer.bytes",
            1 << 20,
            "fetch.max.wait.ms",
            10,
            "enable.metrics.push",
            false);
    static final Map<String, Object> PRODUCER =
            Map.of("batch.size", 256 << 10, "linger.ms", 20, "send.buffer.bytes", -1, "enable.metrics.push", false);

    private BareCopy() {}

    /** Takes the job, which it ignores, the broker and the topic to write. It runs until it is ended. */
    public static void main(String[] arguments) {
        try (KafkaConsumer<byte[], byte[]> consumer = consumer(arguments[1]);
                KafkaProducer<byte[], byte[]> producer = producer(arguments[1])) {
            consumer.assign(Topics.partitionsOf(Topics.TEMPERATURE, Topics.HUMIDITY));
            while (true) {
                for (ConsumerRecord<byte[], byte[]> record : consumer.poll(Duration.ofSeconds(1))) {
                    Future<?> unused = producer.send(
                            new ProducerRecord<>(arguments[2], null, record.timestamp(), record.key(), record.value()));
                }
            }
        }
    }

    static KafkaConsumer<byte[], byte[]> consumer(String broker) {
        return new KafkaConsumer<>(at(broker, CONSUMER), new ByteArrayDeserializer(), new ByteArrayDeserializer());
    }

    static KafkaProducer<byte[], byte[]> producer(String broker) {
        return new KafkaProducer<>(at(broker, PRODUCER), new ByteArraySerializer(), new ByteArraySerializer());
    }

    private static Map<String, Object> at(String broker, Map<String, Object> settings) {
        Map<String, Object> all = new HashMap<>(settings);
        all.put("bootstrap.servers", broker);
        return all;
    }
}
