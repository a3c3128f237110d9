package dev.braid.internal.kafka;

import static java.util.Objects.requireNonNull;

import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.value.Values;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.PartitionInfo;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/** The topics that a started sink writes to, and what each of them refuses. One thread at a time asks about records. */
final class Destinations implements AutoCloseable {
    static final long MOST_BYTES_UNDER_WAY = 8 << 20;

    private static final int BATCH_BYTES = 256 << 10;
    private static final Duration MISSING_TOPIC_MEMORY = Duration.ofSeconds(5);

    private final KafkaSink sink;
    private final Map<String, TopicRules> topics = new HashMap<>();
    private final Map<String, Long> foundMissingAt = new HashMap<>();
    private volatile @Nullable Cluster cluster;
    private volatile boolean closed;
    private volatile boolean inTrouble;
    private long nowMillis = System.currentTimeMillis();

    Destinations(KafkaSink sink) {
        this.sink = sink;
    }

    /** Finds out a wrong address, password or topic, and gives the settings for a producer that suits the topic. */
    Map<String, Object> open() {
        Cluster brokers = new Cluster(sink.client(), ErrorCode.OUTPUT_UNWRITABLE);
        cluster = brokers;
        Map<String, Object> config = new HashMap<>(sink.producerConfig());
        long batchBytes = BATCH_BYTES;
        if (sink.topic().isFixed()) {
            String topic = sink.topic().fixedStart();
            int partitions = brokers.partitionsOf(topic);
            if (partitions == 0) {
                throw brokers.lacks(topic, ErrorCode.OUTPUT_UNWRITABLE);
            }
            TopicRules rules = TopicRules.of(brokers.settingsOf(topic));
            topics.put(topic, rules);
            // Each partition's batch takes its whole size from the producer's memory, however little is in it.
            batchBytes = Math.min(Math.min(batchBytes, rules.mostBatchBytes()), 2 * MOST_BYTES_UNDER_WAY / partitions);
            config.putIfAbsent("max.request.size", (int) Math.max(1 << 20, Math.min(rules.mostBatchBytes(), 32 << 20)));
            brokers.close();
        } else {
            brokers.requireAnswer();
            batchBytes /= 4;
        }
        config.putIfAbsent("batch.size", (int) batchBytes);
        return config;
    }

    KafkaProducer<byte[], byte[]> newProducer(Map<String, Object> config) {
        return sink.client()
                .create(() -> new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer()));
    }

    /** Or the first record would wait for them, perhaps through an outage. */
    void learnPartitions(KafkaProducer<byte[], byte[]> producer) {
        for (String topic : topics.keySet()) {
            try {
                List<PartitionInfo> unused = producer.partitionsFor(topic);
            } catch (KafkaException e) {
                throw failure(topic, e);
            }
        }
    }

    /** The clock is too slow to read for every record. */
    void readClock() {
        nowMillis = System.currentTimeMillis();
    }

    /** Why the record must not be sent, as a phrase, or null. It waits out an outage if the topic is new to it. */
    @Nullable
    String problemWith(ProducerRecord<byte[], byte[]> record) {
        TopicRules rules = topics.get(record.topic());
        rules = rules != null ? rules : lookUp(record.topic());
        if (rules == null) {
            return "there is no topic " + Values.describe(record.topic());
        }
        if (rules.problemWith(record, nowMillis) == null) {
            return null;
        }
        readClock();
        return rules.problemWith(record, nowMillis);
    }

    boolean isInTrouble() {
        return inTrouble;
    }

    synchronized void setTrouble(boolean trouble) {
        if (trouble != inTrouble) {
            inTrouble = trouble;
            String name = sink.client().endpointName();
            String sentence =
                    "'" + name + "' cannot write to Kafka at " + sink.client().brokers() + ", and keeps trying.";
            sink.environment().reportTrouble(name, trouble ? sentence : null);
            if (trouble) {
                sink.environment().warn(sentence);
            }
        }
    }

    BraidException failure(String topic, Throwable cause) {
        return Failures.of(sink.client(), ErrorCode.OUTPUT_UNWRITABLE, Cluster.topicNamed(topic), cause);
    }

    @Override
    public void close() {
        closed = true;
        Cluster brokers = cluster;
        if (brokers != null) {
            brokers.close();
        }
    }

    /** The rules of a topic that a template named, or null if there is none. To send to that might create it. */
    private @Nullable TopicRules lookUp(String topic) {
        long now = System.nanoTime();
        foundMissingAt.values().removeIf(time -> now - time > MISSING_TOPIC_MEMORY.toNanos());
        if (!KafkaProperties.isTopicName(topic) || foundMissingAt.containsKey(topic)) {
            return null;
        }
        // A fixed topic's sink has another only in rows that were saved before it was changed.
        try (Cluster own = sink.topic().isFixed() ? new Cluster(sink.client(), ErrorCode.OUTPUT_UNWRITABLE) : null) {
            Cluster brokers = own != null ? own : requireNonNull(cluster);
            while (true) {
                try {
                    if (brokers.partitionsOf(topic) == 0) {
                        foundMissingAt.put(topic, now);
                        return null;
                    }
                    return topics.computeIfAbsent(topic, name -> TopicRules.of(brokers.settingsOf(name)));
                } catch (BraidException e) {
                    if (closed || !(e.getCause() instanceof TimeoutException)) {
                        throw e;
                    }
                    setTrouble(true);
                }
            }
        }
    }
}
