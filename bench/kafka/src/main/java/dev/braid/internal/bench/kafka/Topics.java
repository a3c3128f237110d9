package dev.braid.internal.bench.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.braid.internal.bench.check.Fingerprint;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsResult;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;

/** Fills the inputs, and watches and checks an output. */
final class Topics implements AutoCloseable {
    static final String TEMPERATURE = "temperature";
    static final String HUMIDITY = "humidity";
    static final int PARTITIONS = 2;

    private final String broker;
    private final Admin admin;

    Topics(String broker) {
        this.broker = broker;
        this.admin = Admin.create(Map.of("bootstrap.servers", broker));
    }

    static List<TopicPartition> partitionsOf(String... topics) {
        return Stream.of(topics)
                .flatMap(topic -> IntStream.range(0, PARTITIONS).mapToObj(number -> new TopicPartition(topic, number)))
                .toList();
    }

    /** Returns once its partitions can be written. */
    void create(String topic) throws ExecutionException, InterruptedException {
        admin.createTopics(List.of(new NewTopic(topic, PARTITIONS, (short) 1)))
                .all()
                .get();
        try (KafkaConsumer<byte[], byte[]> consumer = BareCopy.consumer(broker)) {
            consumer.endOffsets(partitionsOf(topic));
        }
    }

    void delete(String topic) throws ExecutionException, InterruptedException {
        admin.deleteTopics(List.of(topic)).all().get();
    }

    /** Each line is a record, keyed by its device and stamped with its time. Returns the times, in order. */
    long[] load(String topic, Path file, int records) throws IOException, ExecutionException, InterruptedException {
        create(topic);
        long[] times = new long[records];
        try (KafkaProducer<byte[], byte[]> producer = BareCopy.producer(broker);
                BufferedReader lines = Files.newBufferedReader(file)) {
            for (int index = 0; index < records; index++) {
                byte[] json = lines.readLine().getBytes(UTF_8);
                Readings.Reading reading = Readings.Reading.of(json);
                times[index] = Long.parseLong(reading.time());
                Future<?> unused = producer.send(new ProducerRecord<>(
                        topic, null, times[index], reading.device().getBytes(UTF_8), json));
            }
        }
        if (size(topic) != records) {
            throw new IOException("The broker did not take all of " + topic + ".");
        }
        return times;
    }

    long size(String topic) throws ExecutionException, InterruptedException {
        Map<TopicPartition, OffsetSpec> ends = new HashMap<>();
        partitionsOf(topic).forEach(partition -> ends.put(partition, OffsetSpec.latest()));
        return admin.listOffsets(ends).all().get().values().stream()
                .mapToLong(ListOffsetsResult.ListOffsetsResultInfo::offset)
                .sum();
    }

    /** Of the keys and values of the rows up to a time, whatever their order. */
    Fingerprint fingerprint(String topic, long lastMilli) throws ExecutionException, InterruptedException {
        long rows = 0;
        long sum = 0;
        try (KafkaConsumer<byte[], byte[]> consumer = BareCopy.consumer(broker)) {
            consumer.assign(partitionsOf(topic));
            for (long unread = size(topic); unread > 0; ) {
                for (ConsumerRecord<byte[], byte[]> record : consumer.poll(Duration.ofSeconds(1))) {
                    unread--;
                    if (Long.parseLong(Readings.Reading.of(record.value()).time()) <= lastMilli) {
                        CRC32C checksum = new CRC32C();
                        checksum.update(requireNonNullElse(record.key(), new byte[0]));
                        checksum.update(record.value());
                        rows++;
                        sum += checksum.getValue();
                    }
                }
            }
        }
        return new Fingerprint(rows, sum);
    }

    @Override
    public void close() {
        admin.close();
    }
}
