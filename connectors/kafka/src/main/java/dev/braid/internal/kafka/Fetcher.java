package dev.braid.internal.kafka;

import static java.util.Objects.requireNonNull;

import dev.braid.connector.Environment;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/**
 * Runs the consumer, on a thread of its own. It is assigned every partition and belongs to no group, so no other
 * consumer can take a part of the topic away.
 */
final class Fetcher implements Runnable {
    /** How often the brokers are asked where the partitions end, since the consumer keeps an outage to itself. */
    static final Duration CHECK_INTERVAL = Duration.ofSeconds(1);

    private static final Duration CHECK_TIMEOUT = Duration.ofSeconds(3);
    private static final Duration POLL_TIMEOUT = Duration.ofMillis(100);

    /** A job waits for a finite source as it would for a file, so this one must not keep it waiting for ever. */
    private static final Duration LONGEST_FINITE_OUTAGE = Duration.ofSeconds(60);

    /** Fetched bytes are compact while the consumer holds them, and several times the size as objects. */
    private static final int MOST_RECORDS_IN_HAND = 32_768;

    private final SourceSettings source;
    private final Progress progress;
    private final TopicReader reader;
    private final Environment environment;
    private final KafkaConsumer<byte[], byte[]> consumer;
    private final TimeMerge merge;
    private final Map<TopicPartition, Partition> partitions = new LinkedHashMap<>();
    private long checkedAt = System.nanoTime();
    private long answeredAt = checkedAt;
    private boolean inTrouble;

    Fetcher(
            SourceSettings source,
            List<Extent> extents,
            Progress progress,
            TopicReader reader,
            Environment environment) {
        this.source = source;
        this.progress = progress;
        this.reader = reader;
        this.environment = environment;
        this.merge = new TimeMerge(source.stopsAtEnd(), reader);
        Map<String, Object> config = source.client()
                .over(Map.of(
                        "isolation.level",
                        "read_committed",
                        "auto.offset.reset",
                        "none",
                        "allow.auto.create.topics",
                        false,
                        "max.poll.records",
                        Math.max(128, Math.min(512, MOST_RECORDS_IN_HAND / extents.size())),
                        "max.partition.fetch.bytes",
                        source.fetchBytes(),
                        "fetch.max.bytes",
                        Math.max(source.fetchBytes(), 16 << 20),
                        "receive.buffer.bytes",
                        -1,
                        // A partition that is resumed waits for the fetch that is under way.
                        "fetch.max.wait.ms",
                        100,
                        // This is how soon a new partition is seen.
                        "metadata.max.age.ms",
                        5000));
        this.consumer = source.client()
                .create(() -> new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer()));
        assign(extents);
    }

    @Override
    public void run() {
        try {
            // The lanes open first, and a source that stops may have nothing to fetch.
            merge.advance(true);
            while (!merge.isDone() && reader.wantsMore(inTrouble)) {
                if (reader.awaitRoom(POLL_TIMEOUT)) {
                    fetch();
                }
                if (System.nanoTime() - checkedAt >= CHECK_INTERVAL.toNanos()) {
                    check();
                }
                progress.setEnds(merge.offsets(Partition::end));
                merge.advance(!inTrouble);
            }
            reader.end(null);
        } catch (KafkaException e) {
            reader.end(failure(e));
        } catch (InterruptedException | RuntimeException | Error e) {
            reader.end(e);
        } finally {
            setTrouble(false);
            consumer.close(CloseOptions.timeout(Duration.ZERO));
        }
    }

    private void assign(List<Extent> added) {
        for (Extent extent : added) {
            Partition partition = new Partition(extent, source.stopsAtEnd());
            partitions.put(partition.id(), partition);
            merge.add(partition);
        }
        consumer.assign(partitions.keySet());
        added.forEach(extent -> consumer.seek(extent.partition(), extent.start()));
    }

    private void fetch() {
        List<TopicPartition> wanted = new ArrayList<>();
        List<TopicPartition> others = new ArrayList<>();
        for (Partition partition : merge.partitions()) {
            (partition.wantsRecords() ? wanted : others).add(partition.id());
        }
        consumer.pause(others);
        consumer.resume(wanted);
        ConsumerRecords<byte[], byte[]> records;
        try {
            records = consumer.poll(POLL_TIMEOUT);
        } catch (OffsetOutOfRangeException e) {
            restart(e.offsetOutOfRangePartitions());
            return;
        }
        records.nextOffsets().forEach((id, next) -> {
            Partition partition = partition(id);
            partition.add(records.records(id), next.offset());
            consumer.currentLag(id).ifPresent(lag -> partition.learnEnd(next.offset() + lag));
        });
    }

    private void restart(Map<TopicPartition, Long> lacking) {
        try {
            consumer.beginningOffsets(lacking.keySet(), CHECK_TIMEOUT).forEach((id, first) -> {
                environment.warn(Extent.moved(id, requireNonNull(lacking.get(id)), first));
                consumer.seek(id, first);
                partition(id).moveTo(first);
            });
        } catch (TimeoutException e) {
            // The next fetch is refused too, and so this is tried again.
            setTrouble(true);
        }
    }

    private void check() {
        try {
            if (!source.stopsAtEnd() && source.onlyPartition() == null) {
                addNewPartitions();
            }
            consumer.endOffsets(partitions.keySet(), CHECK_TIMEOUT)
                    .forEach((id, end) -> partition(id).learnEnd(end));
            progress.setEnds(merge.offsets(Partition::end));
            progress.noteAnswer();
            answeredAt = System.nanoTime();
            setTrouble(false);
        } catch (TimeoutException e) {
            if (source.stopsAtEnd() && System.nanoTime() - answeredAt > LONGEST_FINITE_OUTAGE.toNanos()) {
                throw e;
            }
            setTrouble(true);
        }
        checkedAt = System.nanoTime();
        // The job may be holding other sources back for a backlog that is now out of reach.
        reader.announce();
    }

    private void addNewPartitions() {
        int count = consumer.partitionsFor(source.topic(), CHECK_TIMEOUT).size();
        if (count > partitions.size()) {
            assign(IntStream.range(partitions.size(), count)
                    .mapToObj(number -> new Extent(new TopicPartition(source.topic(), number), 0, 0))
                    .toList());
        }
    }

    private void setTrouble(boolean trouble) {
        if (trouble != inTrouble) {
            inTrouble = trouble;
            String name = source.client().endpointName();
            String sentence = "'" + name + "' cannot reach " + Cluster.topicNamed(source.topic()) + " of Kafka at "
                    + source.client().brokers() + ", and keeps trying.";
            environment.reportTrouble(name, trouble ? sentence : null);
            if (trouble) {
                environment.warn(sentence);
            }
        }
    }

    private Partition partition(TopicPartition id) {
        return requireNonNull(partitions.get(id));
    }

    private BraidException failure(KafkaException cause) {
        return Failures.of(source.client(), ErrorCode.INPUT_UNREADABLE, Cluster.topicNamed(source.topic()), cause);
    }
}
