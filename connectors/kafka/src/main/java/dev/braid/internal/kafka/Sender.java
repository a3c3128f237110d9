package dev.braid.internal.kafka;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.braid.connector.Refusal;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.bytes.ByteOutput;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.core.value.Values;
import dev.braid.internal.formats.send.Outgoing;
import dev.braid.internal.formats.send.Transport;
import dev.braid.row.Row;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.PartitionInfo;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/** Hands messages to the producer, which batches them, and keeps count of those that no broker has answered for. */
final class Sender implements Transport {
    private static final long MOST_BYTES_UNDER_WAY = 8 << 20;
    private static final int PAGE_BYTES = 32 << 10;
    private static final int BATCH_BYTES = 256 << 10;

    /** Roughly what a record under way costs besides its value and its rows, so that empty ones count too. */
    private static final int OVERHEAD_BYTES = 256;

    private static final Duration TROUBLE_AFTER = Duration.ofSeconds(5);
    private static final Duration LAST_PATIENCE = Duration.ofSeconds(60);
    private static final Duration WATCH_INTERVAL = Duration.ofMillis(100);
    private static final Duration MISSING_TOPIC_MEMORY = Duration.ofSeconds(5);

    private final KafkaSink sink;
    private final RecordMaker records;
    private final Map<String, TopicRules> topics = new HashMap<>();
    private final Map<String, Long> foundMissingAt = new HashMap<>();

    // What is sent and what is answered are counted apart, so that two threads do not take turns at one counter.
    private final AtomicLongArray rowsSent;
    private final AtomicLongArray rowsAnswered;
    private final AtomicLong bytesSent = new AtomicLong();
    private final AtomicLong bytesAnswered = new AtomicLong();

    private final AtomicReference<@Nullable Runnable> whenRoom = new AtomicReference<>();
    private volatile @Nullable BraidException failure;
    private volatile boolean closed;
    private volatile boolean gaveUp;
    private @Nullable KafkaProducer<byte[], byte[]> producer;
    private @Nullable Cluster cluster;
    private long nowMillis = System.currentTimeMillis();
    private long lastBytesAnswered;
    private long answeredAt = System.nanoTime();
    private @Nullable Page page;
    private @Nullable Thread handingOver;
    private boolean mustWait;
    private boolean wasWaiting;
    private boolean inTrouble;

    Sender(KafkaSink sink, RecordMaker records, int queries) {
        this.sink = sink;
        this.records = records;
        this.rowsSent = new AtomicLongArray(queries);
        this.rowsAnswered = new AtomicLongArray(queries);
    }

    void start() {
        Cluster brokers = new Cluster(sink.client(), ErrorCode.OUTPUT_UNWRITABLE);
        cluster = brokers;
        try {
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
                batchBytes =
                        Math.min(Math.min(batchBytes, rules.mostBatchBytes()), 2 * MOST_BYTES_UNDER_WAY / partitions);
                config.putIfAbsent(
                        "max.request.size", (int) Math.max(1 << 20, Math.min(rules.mostBatchBytes(), 32 << 20)));
                brokers.close();
            } else {
                brokers.requireAnswer();
                batchBytes /= 4;
            }
            config.putIfAbsent("batch.size", (int) batchBytes);
            producer = sink.client()
                    .create(() -> new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer()));
            learnPartitions(producer);
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    @Override
    public boolean isTombstone(int query, Row row) {
        return records.isTombstone(query, row);
    }

    @Override
    public void send(Outgoing message) {
        throwAnyFailure();
        ProducerRecord<byte[], byte[]> record = records.make(message);
        TopicRules rules = topics.get(record.topic());
        rules = rules != null ? rules : lookUp(record.topic());
        String problem = rules == null
                ? "there is no topic " + Values.describe(record.topic())
                : rules.problemWith(record, nowMillis);
        if (problem != null && rules != null) {
            nowMillis = System.currentTimeMillis();
            problem = rules.problemWith(record, nowMillis);
        }
        if (problem != null) {
            message.refuse(problem);
            return;
        }
        Answer answer = new Answer(message, record.topic());
        rowsSent.lazySet(message.query(), rowsSent.get(message.query()) + message.rowCount());
        bytesSent.lazySet(bytesSent.get() + answer.bytes);
        try {
            while (!answer.handOver(record)) {
                setTrouble(true);
            }
        } catch (KafkaException e) {
            throw failure(record.topic(), requireNonNullElse(e.getCause(), e));
        }
    }

    /** The producer sends what it has within its {@code linger.ms}, so this only looks for trouble. */
    @Override
    public void flush() {
        throwAnyFailure();
        nowMillis = System.currentTimeMillis();
        long answered = bytesAnswered.get();
        if (answered != lastBytesAnswered || answered == bytesSent.get()) {
            lastBytesAnswered = answered;
            answeredAt = System.nanoTime();
            wasWaiting = false;
        } else if (!wasWaiting) {
            // A job with nothing under way sleeps, and that time was no wait.
            answeredAt = System.nanoTime();
            wasWaiting = true;
        }
        setTrouble(System.nanoTime() - answeredAt > TROUBLE_AFTER.toNanos());
    }

    @Override
    public long nanosUntilFlush() {
        return bytesUnderWay() > 0 || inTrouble || failure != null ? WATCH_INTERVAL.toNanos() : Long.MAX_VALUE;
    }

    @Override
    public long unconfirmedRows(int query) {
        return rowsSent.get(query) - rowsAnswered.get(query);
    }

    @Override
    public boolean isFull(Runnable listener) {
        if (bytesUnderWay() < MOST_BYTES_UNDER_WAY) {
            return false;
        }
        whenRoom.set(listener);
        return bytesUnderWay() >= MOST_BYTES_UNDER_WAY;
    }

    @Override
    public void finish() {
        for (flush(); bytesUnderWay() > 0 && !closed; flush()) {
            if (System.nanoTime() - answeredAt > LAST_PATIENCE.toNanos()) {
                gaveUp = true;
                break;
            }
            LockSupport.parkNanos(Times.NANOS_PER_MILLI);
        }
        // This fails whatever is still under way, and waits until each such row has been told.
        requireNonNull(producer).close(Duration.ZERO);
        setTrouble(false);
    }

    @Override
    public void close() {
        closed = true;
        if (producer != null) {
            producer.close(Duration.ZERO);
        }
        if (cluster != null) {
            cluster.close();
        }
    }

    /** Or the first record would wait for them, perhaps through an outage. */
    private void learnPartitions(KafkaProducer<byte[], byte[]> started) {
        for (String topic : topics.keySet()) {
            try {
                List<PartitionInfo> unused = started.partitionsFor(topic);
            } catch (KafkaException e) {
                throw failure(topic, e);
            }
        }
    }

    /** The rules of a topic that a template named, or null if there is none. To send to that might create it. */
    private @Nullable TopicRules lookUp(String topic) {
        long now = System.nanoTime();
        foundMissingAt.values().removeIf(time -> now - time > MISSING_TOPIC_MEMORY.toNanos());
        if (!KafkaProperties.isTopicName(topic) || foundMissingAt.containsKey(topic)) {
            return null;
        }
        Cluster brokers = requireNonNull(cluster);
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

    private long bytesUnderWay() {
        return bytesSent.get() - bytesAnswered.get();
    }

    private void setTrouble(boolean trouble) {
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

    private void throwAnyFailure() {
        BraidException known = failure;
        if (known != null) {
            throw known;
        }
    }

    private BraidException failure(String topic, Throwable cause) {
        return Failures.of(sink.client(), ErrorCode.OUTPUT_UNWRITABLE, Cluster.topicNamed(topic), cause);
    }

    /** Rows that are under way, end to end, since as objects every garbage collection would copy each of them. */
    private static final class Page {
        final ByteOutput rows = new ByteOutput(PAGE_BYTES);
        final Consumer<Refusal> refusals;

        Page(Consumer<Refusal> refusals) {
            this.refusals = refusals;
        }
    }

    private final class Answer implements Callback {
        private final Page holder;
        private final String topic;
        private final int query;
        private final int firstRowAt;
        private final int rowCount;
        private final int bytes;

        Answer(Outgoing message, String topic) {
            List<Row> rows = message.rows();
            int rowBytes = 0;
            for (int index = 0; index < rows.size(); index++) {
                rowBytes += rows.get(index).sizeInBytes();
            }
            if (page == null || page.rows.size() + rowBytes > PAGE_BYTES) {
                page = new Page(message.refusals());
            }
            this.holder = page;
            this.topic = topic;
            this.query = message.query();
            this.firstRowAt = page.rows.size();
            this.rowCount = rows.size();
            this.bytes = message.payload().length + rowBytes + OVERHEAD_BYTES;
            for (int index = 0; index < rows.size(); index++) {
                Row row = rows.get(index);
                page.rows.write(row.bytes(), row.offset(), row.offset() + row.sizeInBytes());
            }
        }

        /** False if the producer could not take the record yet, as it knows no partition for it or has no memory. */
        boolean handOver(ProducerRecord<byte[], byte[]> record) {
            handingOver = Thread.currentThread();
            mustWait = false;
            Future<RecordMetadata> unused = requireNonNull(producer).send(record, this);
            return !mustWait;
        }

        @Override
        public void onCompletion(RecordMetadata metadata, @Nullable Exception problem) {
            if (problem instanceof TimeoutException && Thread.currentThread().equals(handingOver)) {
                mustWait = true;
                return;
            }
            if (problem != null) {
                refuse(problem);
            }
            rowsAnswered.addAndGet(query, rowCount);
            bytesAnswered.addAndGet(bytes);
            if (whenRoom.get() != null && bytesUnderWay() <= MOST_BYTES_UNDER_WAY * 3 / 4) {
                Runnable listener = whenRoom.getAndSet(null);
                if (listener != null) {
                    listener.run();
                }
            }
        }

        private void refuse(Exception problem) {
            if (problem instanceof AuthenticationException || problem instanceof AuthorizationException) {
                // Every later row would fail too.
                failure = failure(topic, problem);
            }
            String detail = gaveUp
                    ? "no broker confirmed it before the job ended"
                    : "Kafka refused it: " + Failures.why(problem);
            int at = firstRowAt;
            for (int index = 0; index < rowCount; index++) {
                Row row = new Row(holder.rows.array(), at).copy();
                holder.refusals.accept(new Refusal.Failed(query, row, detail));
                at += row.sizeInBytes();
            }
        }
    }
}
